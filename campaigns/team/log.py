"""Reading the staff log."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.html import format_html

from campaigns.models import Campaign, Member, StaffAction


@dataclass(frozen=True, slots=True)
class LogLine:
    action: StaffAction
    author: str
    words_html: str


def actions_shown_to(member: Member) -> QuerySet[StaffAction]:
    """Leave out secrets about any character that they play, or played at the time."""
    theirs = Q(player=member.user_id) | Q(character__owner=member.user_id)
    shown = member.campaign.staff_actions.exclude(theirs & Q(is_secret=True))
    return shown.exclude(kept_from=member.user_id).select_related("author", "player", "character")


def log_lines(campaign: Campaign, actions: Iterable[StaffAction]) -> list[LogLine]:
    names = dict(campaign.removals.values_list("user", "name")) | campaign.player_names()

    def name_of(user: User | None) -> str:
        return names.get(user.pk, user.username) if user else "a deleted account"

    return [
        LogLine(
            action,
            name_of(action.author),
            format_html(
                action.words,
                character=format_html("<b>{}</b>", action.character or "a deleted character"),
                player=format_html("<b>{}</b>", name_of(action.player)),
            ),
        )
        for action in actions
    ]

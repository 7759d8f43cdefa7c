"""Who may read what of downtime. Pages, searches, mail and paper all ask here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from campaigns.models import Campaign, Member
from campaigns.models.downtime import Downtime, DowntimeAction, DowntimeActions
from campaigns.team.own_characters import ids_left_to_others
from rulesapp.text.phrasing import count_in_words


@dataclass(frozen=True, slots=True)
class ShownAction:
    """An action as its player may read it. It holds nothing of a result that is still a draft."""

    id: UUID
    character_id: UUID
    downtime: Downtime
    # This says what it used, such as "Influence (Underworld), 2 points".
    heading: str
    text: str
    released_at: datetime | None = None
    result: str = ""
    given: tuple[str, ...] = ()
    corrected_at: datetime | None = None


def actions_for_players(
    characters: Iterable[UUID], *, downtime: Downtime | None = None, since: datetime | None = None
) -> list[ShownAction]:
    """Return what these characters' players may read, oldest first, in one query.

    With `since`, return only the results that were released after that time.
    """
    actions = DowntimeAction.objects.still_in_campaign().filter(character__in=characters)
    if downtime:
        actions = actions.filter(downtime=downtime)
    if since:
        actions = actions.filter(released_at__gt=since)
    return [as_shown(action) for action in actions.select_related("downtime__campaign")]


def as_shown(action: DowntimeAction) -> ShownAction:
    own = (action.pk, action.character_id, action.downtime, heading_of(action), action.text)
    if action.released_at is None:
        return ShownAction(*own)
    given = tuple(action.given)
    return ShownAction(*own, action.released_at, action.result, given, action.corrected_at)


def heading_of(action: DowntimeAction) -> str:
    if not action.unit:
        return action.means_name
    return f"{action.means_name}, {count_in_words(action.spent, action.unit)}"


def actions_for_staff(member: Member) -> DowntimeActions:
    """Return the actions that this member of staff may see whole, with their drafts."""
    actions = DowntimeAction.objects.filter(
        downtime__campaign=member.campaign, character__ruleset=member.campaign.ruleset_id
    )
    return actions.exclude(character__in=ids_left_to_others(member.campaign, member.user))


def released_by_character(
    campaign: Campaign, ids: Iterable[UUID]
) -> defaultdict[UUID, list[ShownAction]]:
    """Return those of these actions whose results have gone out, as their players read them."""
    found = defaultdict(list)
    actions = DowntimeAction.objects.filter(downtime__campaign=campaign, pk__in=ids)
    for action in actions.exclude(released_at=None).select_related("downtime"):
        found[action.character_id].append(as_shown(action))
    return found


def unanswered_by_character(
    campaign: Campaign, characters: Iterable[UUID]
) -> defaultdict[UUID, list[tuple[DowntimeAction, str]]]:
    """Return each with its heading, for characters that the desk's queue has shown to wait."""
    found = defaultdict(list)
    for action in DowntimeAction.objects.filter(
        downtime__campaign=campaign, character__in=characters, released_at=None, is_answered=False
    ):
        found[action.character_id].append((action, heading_of(action)))
    return found

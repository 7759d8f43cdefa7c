"""Downtime in a campaign's records, and in a player's own data."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, QuerySet

from campaigns.downtime.reading import as_shown
from campaigns.models import Campaign
from campaigns.models.downtime import DowntimeAction


def downtime_tables(campaign: Campaign) -> dict[str, QuerySet[Any, Any]]:
    """These hold the drafts too."""
    return {
        "downtimes": campaign.downtimes.values(
            "title", "weeks", "opened_at", "closes_at", "released_at"
        ),
        "downtime_actions": DowntimeAction.objects.filter(downtime__campaign=campaign).values(
            *("means_name", "spent", "text", "handed_in_at"),
            *("result", "rolls", "money", "item", "xp", "released_at"),
            downtime_title=F("downtime__title"),
            character_name=F("character__name"),
            by=F("answered_by__username"),
        ),
    }


def own_action_rows(user: User) -> list[dict[str, Any]]:
    """Return what the user may read, also from campaigns that their characters have left."""
    actions = DowntimeAction.objects.filter(character__owner=user)
    rows = []
    for action in actions.select_related("downtime", "character"):
        shown = as_shown(action)
        rows.append(
            {
                "downtime_title": action.downtime.title,
                "character_name": action.character.name,
                "spent": shown.heading,
                "text": shown.text,
                "result": shown.result,
                "given": shown.given,
                "released_at": shown.released_at,
            }
        )
    return rows

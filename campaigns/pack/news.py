"""Each player's results and rumours since the last game, as data for `news` in common.typ."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, time
from uuid import UUID

from django.utils import timezone

from campaigns.downtime.reading import actions_for_players
from campaigns.models import Campaign
from campaigns.rumours.reading import rumours_received
from characters.paper.documents import day_in_words
from characters.paper.formatting import formatted_data
from characters.paper.games import Data


def news_begins(campaign: Campaign) -> datetime | None:
    """Return the start of the day of the last game that is over, or None before the first."""
    games = campaign.games.filter(cancelled=False, day__lte=timezone.localdate()).order_by("-day")
    last = next((game for game in games if game.is_over), None)
    return datetime.combine(last.day, time.min, campaign.ruleset.zone) if last else None


def news_by_character(campaign: Campaign, characters: Collection[UUID]) -> dict[UUID, list[Data]]:
    news, since = defaultdict(list), news_begins(campaign)
    for action in actions_for_players(characters, since=since):
        if action.released_at:
            item = _item(action.heading, action.released_at, action.result)
            item |= {"asked": formatted_data(action.text), "given": " · ".join(action.given)}
            news[action.character_id].append(item)
    rumours = rumours_received(campaign, characters).order_by("sent_at")
    for rumour in rumours.filter(sent_at__gt=since) if since else rumours:
        item = _item(str(rumour), rumour.sent_at, rumour.text)
        news[rumour.received_by].append(item)  # type: ignore[attr-defined]
    return news


def _item(heading: str, at: datetime, text: str) -> Data:
    date = day_in_words(timezone.localdate(at))
    return {
        "heading": heading,
        "date": date,
        "text": formatted_data(text),
        "asked": [],
        "given": "",
    }

"""A campaign's dates as iCalendar files. They hold only what every member may read."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.utils import timezone
from icalendar import STATUS, TRANSP, Calendar, Event

from campaigns.models import Campaign
from campaigns.models.downtime import Downtime
from campaigns.models.nights import GameNight

# A game has no end time, and an event with no length hardly shows in a calendar.
GAME_LENGTH = timedelta(hours=4)
KEPT_FOR = timedelta(days=365)
REFRESH_AFTER = timedelta(hours=6)


def campaign_calendar(campaign: Campaign, *, site: str) -> bytes:
    since = timezone.now() - KEPT_FOR
    games = campaign.games.filter(day__gte=since.date()).order_by("day")
    downtimes = campaign.downtimes.filter(closes_at__gte=since)
    calendar = _calendar_of(
        [*(_game_event(each, site) for each in games), *(_deadline(it, site) for it in downtimes)]
    )
    calendar.add("name", campaign.name)
    calendar.add("x-wr-calname", campaign.name)
    calendar.add("refresh-interval", REFRESH_AFTER, parameters={"VALUE": "DURATION"})
    return bytes(calendar.to_ical())


def game_calendar(game: GameNight, *, site: str) -> bytes:
    """It has no name, or an app would make a new calendar of it."""
    return bytes(_calendar_of([_game_event(game, site)]).to_ical())


def _calendar_of(events: Sequence[Event]) -> Calendar:
    calendar = Calendar(version="2.0", prodid="-//Hitchpost//Games//EN", method="PUBLISH")
    for event in events:
        calendar.add_component(event)
    if years := [event.start.year for event in events]:
        calendar.add_missing_timezones(date(min(years) - 1, 1, 1), date(max(years) + 2, 1, 1))
    return calendar


def _game_event(game: GameNight, site: str) -> Event:
    campaign = game.campaign
    title = f"{campaign.name}: {game.title}" if game.title else campaign.name
    event = Event.new(
        uid=game.pk,
        sequence=game.edits,
        # Some apps ignore the status, so the title says it too.
        summary=f"Cancelled: {title}" if game.cancelled else title,
        status=STATUS.CANCELLED if game.cancelled else STATUS.CONFIRMED,
        location=game.place or None,
        description=game.notes or None,
        url=site + campaign.get_absolute_url(),
    )
    if game.starts is None:
        event.start, event.end = game.day, game.day + timedelta(days=1)
    else:
        event.start = datetime.combine(game.day, game.starts, campaign.ruleset.zone)
        event.end = event.start + GAME_LENGTH
    return event


def _deadline(downtime: Downtime, site: str) -> Event:
    campaign = downtime.campaign
    closes = timezone.localtime(downtime.closes_at, campaign.ruleset.zone)
    return Event.new(
        uid=downtime.pk,
        summary=f"{campaign.name}: downtime closes",
        description=downtime.title,
        start=closes,
        transparency=TRANSP.TRANSPARENT,
        url=site + campaign.get_absolute_url(),
    )

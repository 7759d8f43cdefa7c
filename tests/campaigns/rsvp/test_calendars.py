from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from campaigns.models.rsvp import CalendarFeed
from tests.visitors import ok


@pytest.fixture
def address(campaign, player):
    ok(player.post(campaign, "calendar/link/"))
    return CalendarFeed.objects.get().get_absolute_url()


def events(response):
    assert ok(response)["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).events


def test_times_are_the_campaigns_in_winter_and_in_summer(campaign, address, client):
    campaign.ruleset.time_zone = "America/Chicago"
    campaign.ruleset.save()
    for month in (1, 7):
        campaign.games.create(day=date(2090, month, 5), starts=time(19, 30))
    response = client.get(address)
    starts = [each.start.astimezone(UTC) for each in events(response)]
    assert starts == [
        datetime(2090, 1, 6, 1, 30, tzinfo=UTC),
        datetime(2090, 7, 6, 0, 30, tzinfo=UTC),
    ]
    assert [each.tz_name for each in Calendar.from_ical(response.content).timezones] == [
        "America/Chicago"
    ]


def test_a_game_stays_one_event_when_it_is_moved_and_cancelled(game, address, client, spinner):
    [first] = events(client.get(address))
    assert (first.start, first.end) == (game.day, game.day + timedelta(days=1))
    based_on = spinner.get(game, "edit/").context["form"]["based_on"].value()
    ok(spinner.post(game, "edit/", day=game.day + timedelta(days=1), based_on=based_on))
    ok(spinner.post(game, "cancel/", cancelled="true"))
    [last] = events(client.get(address))
    assert (last.uid, last.start, last.sequence) == (first.uid, first.end, first.sequence + 2)
    assert last.status == "CANCELLED"
    assert last.summary.startswith("Cancelled: ")


def test_it_says_nothing_of_answers_or_check_ins(game, ada, address, client, spinner):
    ok(spinner.post(game, "coming/answer/", day=game.day, coming=True, character=ada.pk))
    ok(spinner.post(game, "check-in/", character=ada.pk, present="true"))
    assert [each.sequence for each in events(client.get(address))] == [0]


def test_it_has_the_downtimes_deadline(campaign, address, client):
    closes = timezone.now().replace(microsecond=0) + timedelta(days=3)
    campaign.downtimes.create(title="After the raid", closes_at=closes)
    [event] = events(client.get(address))
    assert (event.start, event.description) == (closes, "After the raid")


def test_text_stays_text(campaign, player):
    notes = "Bring dice; a pen, too\nEND:VEVENT\nBEGIN:VEVENT\n" + "龙" * 80
    game = campaign.games.create(day=date(2090, 1, 5), notes=notes, place="Hall 2, Dock St")
    [event] = events(player.get(game, "game.ics"))
    assert (event.uid, event.description, event.location) == (str(game.pk), notes, game.place)


@pytest.mark.parametrize("path", ["leave/", "calendar/link/"])
def test_the_address_ends_with_the_membership_or_a_new_one(campaign, player, address, client, path):
    assert events(client.get(address)) == []
    ok(player.post(campaign, path))
    assert client.get(address).status_code == 404

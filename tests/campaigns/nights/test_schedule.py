from datetime import date, datetime, time, timedelta

import pytest
from django.utils import timezone

from tests.campaigns.nights.steps import check_in, confirm, preview_award
from tests.visitors import ok, refusal, words


def schedule(spinner, campaign, day, **more):
    return spinner.post(campaign, "games/new/", day=day, **more)


def as_shown(spinner, game):
    return {field.name: field.value() or "" for field in spinner.get(game, "edit/").context["form"]}


def test_players_see_the_next_game(campaign, spinner, player):
    schedule(spinner, campaign, "2150-03-07", starts="19:00", title="<b>Ore</b>", place="The hall")
    schedule(spinner, campaign, "2150-04-04", title="Later")
    schedule(spinner, campaign, "2001-01-06", title="Earlier")
    home = player.read(campaign)
    assert "Next game <b>Ore</b> Saturday 7 March 2150, 19:00 · The hall" in home
    assert "Later" not in home
    assert "Earlier" not in home


def test_a_date_has_one_game(campaign, spinner, game):
    assert "already a game on that date" in words(schedule(spinner, campaign, game.day))
    other = campaign.games.create(day=date(2150, 3, 7))
    page = spinner.post(other, "edit/", day=game.day, notes="Typed with care")
    assert "already a game on that date" in words(page)
    assert "Typed with care" in words(page)


def test_a_game_can_be_moved(spinner, game):
    ok(
        spinner.post(
            game, "edit/", **as_shown(spinner, game) | {"day": "2150-03-07", "title": "Postponed"}
        )
    )
    game.refresh_from_db()
    assert (game.day, game.title) == (date(2150, 3, 7), "Postponed")


def test_the_second_of_two_edits_is_told_and_keeps_its_text(campaign, spinner, game):
    shown = as_shown(spinner, game)
    ok(spinner.post(game, "edit/", **shown | {"place": "The hall"}))
    page = spinner.post(game, "edit/", **shown | {"notes": "Bring dice"})
    assert "Someone else changed this game's details" in words(page)
    assert "Bring dice" in words(page)
    assert campaign.games.values_list("place", "notes").get() == ("The hall", "")
    ok(spinner.post(game, "edit/", **page.context["form"].data))
    assert campaign.games.get().notes == "Bring dice"


def test_a_cancelled_game_is_announced_and_can_be_put_back(campaign, spinner, player, game, ada):
    campaign.games.create(day=game.day + timedelta(weeks=4), title="The one after")
    ok(spinner.post(game, "cancel/", cancelled="true"))
    assert "Cancelled: Lights out" in player.read(campaign)
    assert "Next game The one after" in player.read(campaign)
    assert "cancelled" in refusal(spinner.post(game, "check-in/", character=ada.pk, present="true"))
    ok(spinner.post(game, "cancel/"))
    assert "Tonight Lights out" in player.read(campaign)


def test_a_game_with_awards_cannot_be_cancelled(campaign, spinner, game, ada):
    check_in(spinner, game, ada)
    assert "Award XP to 1" in spinner.read(campaign, "games/")
    confirm(spinner, preview_award(spinner, game, {ada: ""}))
    assert "1 checked in, XP awarded" in spinner.read(campaign, "games/")
    assert "Reverse that first" in refusal(spinner.post(game, "cancel/", cancelled="true"))


@pytest.mark.parametrize(
    ("day", "hour", "tonight", "begun"),
    [(6, 23, None, 1), (7, 18, 7, 1), (7, 19, 7, 7), (8, 1, 7, 7), (8, 9, None, 7)],
)
def test_which_game_is_on(campaign, monkeypatch, day, hour, tonight, begun):
    games = {n: campaign.games.create(day=date(2026, 3, n), starts=time(19)) for n in (1, 7)}
    campaign.games.create(day=date(2026, 3, 6), cancelled=True)
    now = datetime(2026, 3, day, hour, tzinfo=timezone.get_current_timezone())
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert campaign.games.tonight() == games.get(tonight)
    assert campaign.games.latest_begun() == games[begun]

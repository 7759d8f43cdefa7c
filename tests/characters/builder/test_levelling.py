from uuid import uuid4

import pytest

from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok, refusal, remedy

pytestmark = pytest.mark.django_db


def finished(*takes, xp=0):
    character = CharacterFactory(takes=takes, xp=xp, finished=True)
    return Visitor(character.owner), character


def record(player, character, amount, **more):
    data = {"amount": amount, "dated": "2026-03-07", "reason": "Spring game"}
    return player.post(character, "history/record/", **data | more)


def test_outside_a_campaign_the_owner_records_xp_once_and_is_warned_of_the_cap():
    player, character = finished(xp=29)
    key = uuid4()
    asked = record(player, character, 3)
    assert "2 XP would be lost" in refusal(asked)
    for _ in range(2):
        ok(record(player, character, 3, once=key, **remedy(asked)))
    xp = player.sheet(character).xp
    assert (xp.unspent, xp.forfeited) == (30, 2)


def test_the_history_says_who_when_what_why_the_price_and_the_balance():
    player, character = finished()
    ok(record(player, character, 7))
    player.take(character, "Big Hero")
    page, who = player.read(character, "history/"), player.user.username
    assert f"Awarded 7 XP Spring game 7 Mar 2026 {who} +7 7" in page
    assert f"{who} -5 2" in page


def test_an_upgrade_costs_what_its_button_says():
    player, character = finished("Big Hero", xp=10)
    assert "Add Big Damn Hero, 5 XP" in player.get(character, "build/boons/", q="hero").text
    player.take(character, "Big Damn Hero", price=5)
    sheet = player.sheet(character)
    assert (sheet.xp.unspent, sheet.stats.hero_points.value) == (5, 5)


def test_buying_off_a_hitch_costs_xp():
    player, character = finished("Cowardice", xp=10)
    player.take(character, "Cowardice 0")
    assert (player.sheet(character).xp.unspent, player.sheet(character).hitches) == (8, [])


def test_the_tally_of_extra_hitches_goes_once_it_is_out_of_date():
    character = CharacterFactory(takes=["Absent Minded", "Combat Paralysis"])
    player = Visitor(character.owner)
    player.take(character, "One Eye", remedy="story")
    player.hand_in(character)
    ok(record(player, character, 10))
    assert "9 taken, 8 counted" in player.read(character)
    player.take(character, "One Eye 0")
    assert "taken" not in player.read(character)


def test_an_undo_gives_back_the_level_and_the_xp_once():
    player, character = finished(xp=10)
    player.take(character, "Stealth")
    bought = player.entry(character, "Stealth")
    for _ in range(2):
        ok(player.post(character, f"history/{bought.id}/undo/"))
    assert (player.level(character, "Stealth"), player.sheet(character).xp.unspent) == (0, 10)


def test_only_the_latest_purchase_can_be_undone():
    player, character = finished(xp=10)
    player.take(character, "Stealth", "Dodge")
    earlier = player.entry(character, "Stealth")
    assert "Only the latest" in refusal(player.post(character, f"history/{earlier.id}/undo/"))


def test_players_are_warned_before_the_cap_takes_anything():
    player, character = finished(xp=28)
    warning = "28 of 30 XP: spend 1 before the next game or lose it"
    assert warning in player.read(character)
    assert warning in player.read(character, "build/skills/")


def test_a_wish_list_shows_what_a_plan_costs_and_how_far_off_it_is():
    player, character = finished(xp=5)
    assert "wish list" in refusal(player.tap(character, "Might 3"))
    player.take(character, "Dodge", at="plan/skills/")
    player.take(character, "Might 3", remedy="wish")
    page = player.read(character, "build/review/")
    assert "15 XP · 11 short, about 4 games away" in page
    assert "The whole plan costs 16 XP" in page
    assert player.sheet(character).xp.unspent == 5

    player.take(character, "Dodge")
    ok(player.post(character, f"history/{player.load(character).build.wishes[-1].id}/withdraw/"))
    assert "Plan what to buy next" in player.read(character, "build/review/")

"""Spending XP, and what staff give and take."""

import pytest

from rulesapp.jidian.purchases.levelling import Levelling
from tests.rulesapp.jidian.characters import draft, parse_entry, veteran
from tests.rulesapp.standins import refused


@pytest.mark.parametrize(
    ("held", "purchase", "price"),
    [
        ([], "Agility 3", 15),
        (["Might 0"], "Might 1", 5),
        (["Might 4"], "Might 5", 25),
        ([], "Stealth 1", 1),
        (["Stealth 4"], "Stealth 5", 5),
        (["Guns: Pistol 4"], "Guns: Rifle 1", 1),
        ([], "Combat Reflexes", 3),
        ([], "Toughness 2", 5),
        (["Toughness 1"], "Toughness 2", 3),
        (["Big Hero"], "Big Damn Hero", 5),
        (["Comfortable"], "Very Wealthy", 4),
        (["Absolute Direction"], "3D Spatial Sense", 1),
        (["Cultural Adaptability"], "Charisma 1", 1),
        (["Cowardice"], "Cowardice 0", 2),
        (["Secret: Debts 3"], "Secret: Debts 0", 3),
        (["Amnesia"], "Amnesia 0", 3),
        (["Amnesia"], "One Eye", 0),
    ],
)
def test_the_xp_offered_is_the_xp_recorded_and_taken(held, purchase, price):
    before = veteran(*held)
    after = before.buy(purchase)
    assert Levelling(before.sheet).offer(parse_entry(purchase)).price == after.last.paid == price
    assert (after.sheet.xp.unspent, after.level(purchase)) == (
        30 - price,
        parse_entry(purchase).level,
    )
    assert after.sheet.cp == before.sheet.cp


def test_an_upgrade_turns_in_the_lesser_boon():
    character = veteran("Big Hero").buy("Big Damn Hero")
    assert (character.stat("hero_points"), character.level("Big Hero")) == (5, 0)


def test_income_follows_the_present_wealth():
    assert veteran("Poor").buy("Poor 0", "Wealthy").stat("monthly_income") == 375


@pytest.mark.parametrize(
    ("held", "purchase", "code"),
    [
        ([], "Dodge 2", "level-range"),
        (["Dodge 5"], "Dodge 6", "level-range"),
        (["Dodge 3"], "Dodge 2", "duplicate"),
        (["Voice"], "Voice 0", "level-range"),
        (["Big Damn Hero"], "Big Hero", "exclusive"),
        (["Poor"], "Comfortable", "exclusive"),
        (["Attractive"], "Ugly", "exclusive"),
        (["Vigor 0"], "Carousing", "attribute-zero"),
        ([], "Computer Hacking", "prerequisite"),
        (["Innumerate"], "Physics", "forbidden-skill"),
        (["Physics"], "Innumerate", "forbidden-skill"),
        (["Charisma 3"], "Cultural Adaptability", "level-range"),
        ([], "Guns", "specialty-missing"),
        ([], "Contacts", "detail-missing"),
    ],
)
def test_xp_cannot_buy_what_the_rules_refuse(held, purchase, code):
    character = veteran(*held)
    with refused(code):
        character.buy(purchase)


def test_a_hitch_that_is_not_held_cannot_be_bought_off():
    assert Levelling(veteran().sheet).offer(parse_entry("Curious 0")).lock.code == "prerequisite"


def test_too_little_xp_is_refused_with_the_numbers():
    with refused("xp-overspent", "Agility 3 costs 15 XP, and there is 14 to spend"):
        veteran(xp=14).buy("Agility 3")


def test_buying_twice_charges_once():
    assert veteran().buy("Stealth", "Stealth").sheet.xp.spent == 1


def test_a_players_own_words_can_be_changed_for_nothing():
    character = veteran("Contacts: A clerk").buy(parse_entry("Contacts: A pilot", was="A clerk"))
    assert [held.entry.detail for held in character.sheet.boons] == ["A pilot"]
    assert character.sheet.xp.spent == 0


@pytest.mark.parametrize(
    ("held", "change"),
    [
        ("Influence: Guild 3", parse_entry("Influence: Medical 3", was="Guild")),
        ("Guns: Pistol 1", parse_entry("Guns: Rifle 1", was="Pistol")),
        ("Bad Sight: Near-sighted", "Bad Sight: Far-sighted"),
    ],
)
def test_only_staff_can_trade_one_listed_choice_for_another(held, change):
    character = veteran(held)
    with refused("duplicate", "can't trade it"):
        character.buy(change)
    assert character.grant(change).sheet.held.at(
        character.book.slot(parse_entry(change))
    ).detail == (parse_entry(change).detail)


def test_levelling_reads_the_house_rules():
    rules = {"attribute_xp": (1, 1, 7, 9, 9), "skill_xp": (4,), "xp_per_cp": 3}
    character = veteran("Curious", **rules).buy("Agility 3", "Dodge", "Voice", "Curious 0")
    assert [entry.paid for entry in character.build.history[1:]] == [7, 4, 3, 6]
    with refused("level-range", "no XP price for Dodge 2"):
        character.buy("Dodge 2")


def test_what_was_paid_stands_when_prices_change():
    character = veteran().buy("Big Hero").under(xp_per_cp=4)
    assert character.sheet.xp.unspent == 25
    assert character.undo().sheet.xp.unspent == 30


def test_a_grant_and_its_revocation_move_the_stats_and_no_xp():
    def numbers(character):
        stats = [character.stat(name) for name in ("initiative", "dodge", "block", "parry")]
        return stats, character.sheet.xp.unspent

    granted = veteran().grant("Combat Reflexes")
    assert numbers(granted) == ([9, 3, 3, 3], 30)
    assert numbers(granted.grant("Combat Reflexes 0")) == ([8, 2, 2, 2], 30)


def test_a_grant_may_skip_levels_or_step_down_and_never_waits():
    character = veteran("Wealthy", reviewed=True).grant("Dodge 4", "Comfortable", "Curious")
    assert [character.level(name) for name in ("Dodge", "Wealthy", "Curious")] == [4, 0, 1]


@pytest.mark.parametrize(
    ("held", "change", "code"),
    [
        (["Innumerate"], "Physics", "forbidden-skill"),
        (["Carousing"], "Vigor 0", "attribute-zero"),
        (["Computer Operations", "Computer Hacking"], "Computer Operations 0", "prerequisite"),
        (["Military Rank", "Alternate Identity: Jo"], "Military Rank 0", "prerequisite"),
        ([], "Dodge 6", "level-range"),
        (["Secret: A 2", "Secret: B 3"], parse_entry("Secret: B 1", was="A"), "duplicate"),
    ],
)
def test_staff_meet_the_same_rules(held, change, code):
    character = veteran(*held)
    with refused(code):
        character.grant(change)


@pytest.mark.parametrize("shop", ["buy", "grant"])
def test_a_draft_earns_xp_but_changes_only_by_cp(shop):
    character = draft().award(3)
    with refused("draft"):
        getattr(character, shop)("Stealth")
    assert character.finish().buy("Stealth").sheet.xp.unspent == 2

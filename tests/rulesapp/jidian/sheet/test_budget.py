"""CP at creation: prices, the budget, the hitch cap and finishing."""

from dataclasses import replace

import pytest

from rulesapp.jidian.purchases.creation import KEEP_EXTRA_HITCHES, Creation, as_draft
from rulesapp.jidian.sheet.budget import level_for_answers
from rulesapp.jidian.sheet.sheet import evaluate
from tests.rulesapp.jidian.characters import BOOK, draft, parse_entry, rulebook, unchecked_draft
from tests.rulesapp.standins import refused


def test_a_new_draft_has_paid_50_of_100_for_attributes_at_2():
    sheet = draft().sheet
    assert set(sheet.attributes.values()) == {2}
    assert (sheet.cp.starting, sheet.cp.spent, sheet.cp.left) == (100, 50, 50)
    assert sheet.legal


@pytest.mark.parametrize(
    ("choice", "price"),
    [
        ("Agility 5", 15),
        ("Might 0", -10),
        ("Dodge 3", 3),
        ("Toughness 1", 2),
        ("Toughness 2", 5),
        ("Influence: Underworld 5", 5),
        ("Big Damn Hero", 10),
        ("Scrapper", 2),
        ("Cowardice", -2),
        ("Delusions: Gremlins 2", -3),
        ("Amnesia", -8),
    ],
)
def test_the_price_offered_is_the_price_paid(choice, price):
    assert Creation(draft().sheet).offer(parse_entry(choice)).price == price
    assert draft(choice).sheet.cp.left == 50 - price


def test_the_balance_gives_its_reasons():
    balance = draft("Voice", "Dodge 3", "Curious").sheet.cp.balance
    assert balance.value == 48
    assert balance.reasons == (
        "starting CP (house rule) 100 + hitches 2 − attributes 50 − boons 1 − skills 3"
    )


def test_the_last_cp_can_be_spent_and_no_more():
    character = draft("Dodge 3", starting_cp=53)
    assert character.sheet.cp.left == 0
    with refused("cp-overspent", "Voice needs 1 CP, and you have 0 left"):
        character.take("Voice")


def test_dropping_a_hitch_is_allowed_though_it_overspends():
    character = draft("Cowardice", "Dodge 2", starting_cp=50).take("Cowardice 0")
    assert (character.sheet.cp.left, character.codes) == (-2, ["cp-overspent"])
    with refused("cp-overspent", "2 CP over budget"):
        character.finish()


def test_an_overspent_draft_can_get_better_but_not_worse():
    character = draft("Dodge 5").under(starting_cp=50)
    assert character.take("Dodge 4", "Gluttony").sheet.cp.left == -3
    with refused("cp-overspent"):
        character.take("Stealth")


def test_asking_twice_changes_nothing():
    character = draft("Dodge 3")
    assert character.take("Dodge 3").build == character.build


def test_a_price_that_rose_since_it_was_shown_is_refused():
    with refused("price-changed", "The price is now 3 CP"):
        Creation(draft().sheet).choose(parse_entry("Dodge 3"), quoted=1)


def test_a_ninth_point_of_hitches_is_refused():
    with refused("hitch-cap", "9 CP, and only 8 count"):
        draft("Absent Minded", "Combat Paralysis", "One Eye")


def test_eight_points_of_hitches_all_count():
    cp = draft("Absent Minded", "Combat Paralysis", "Curious").sheet.cp
    assert (cp.left, cp.hitch_tally) == (58, "8 of 8")


@pytest.fixture
def nine_taken():
    return draft("Absent Minded", "Combat Paralysis").take_for_the_story("One Eye")


def test_a_hitch_kept_for_the_story_gives_nothing_past_the_cap(nine_taken):
    cp = nine_taken.sheet.cp
    assert (cp.left, cp.hitch_tally, nine_taken.codes) == (58, "9 taken, 8 counted", [])


def test_past_the_cap_adding_and_removing_a_hitch_never_moves_the_balance(nine_taken):
    added = nine_taken.take("Gluttony")
    assert added.sheet.cp.left == added.take("Gluttony 0").sheet.cp.left == 58


def test_dropping_the_story_flag_lists_the_problem(nine_taken):
    character = nine_taken.take(replace(KEEP_EXTRA_HITCHES, level=0))
    assert character.codes == ["hitch-cap"]
    assert character.take("One Eye 0").codes == []


def test_amnesia_fills_the_cap_by_itself():
    assert draft("Amnesia").sheet.cp.from_hitches == 8
    with refused("hitch-cap"):
        draft("Amnesia", "Gluttony")


@pytest.mark.parametrize(
    ("wealth", "size", "cp"),
    [("Struggling", 0, 1), ("Average", 1, 2), ("Wealthy", 0, 3), ("Very wealthy", 2, 6)],
)
def test_hospitality_costs_wealth_plus_size_and_at_least_1(wealth, size, cp):
    boon = BOOK.catalogue.boons["claim-to-hospitality"]
    level = level_for_answers(boon, [wealth, boon.price_questions[1].answers[size][0]])
    assert draft(f"Claim to Hospitality: Shepherds {level}").sheet.cp.left == 50 - cp


def test_creation_reads_the_house_rules():
    rules = {"starting_cp": 60, "attribute_cp": (1, 2, 3, 4, 5), "skill_cp": (1, 2, 4)}
    character = draft("Agility 4", "Dodge 3", **rules)
    assert character.sheet.cp.left == 60 - 4 * 3 - 10 - 7
    with refused("level-range", "runs from 0 to 3"):
        character.take("Dodge 4")


def test_a_campaign_can_change_the_hitch_cap():
    assert draft("Amnesia", "Curious", hitch_cap=10).sheet.cp.left == 60


def test_a_draft_follows_a_change_of_prices():
    assert draft("Dodge 3").under(skill_cp=(2, 2, 2)).sheet.cp.spent == 56


def test_prices_and_house_rules_are_frozen_at_the_finish():
    character = draft("Dodge 3", "Amnesia").finish()
    changed = character.under(starting_cp=10, skill_cp=(9, 9, 9), hitch_cap=2)
    assert changed.sheet.cp == character.sheet.cp
    assert changed.entry("Dodge").paid == 3


def test_a_later_conflict_is_a_notice_and_takes_nothing_away():
    character = draft("Dodge 5").finish().under(skill_cp=(1, 1, 1))
    assert [notice.code for notice in character.sheet.notices] == ["level-range"]
    assert (character.codes, character.level("Dodge")) == ([], 5)


def test_cp_left_over_never_becomes_xp():
    character = draft().finish()
    assert character.sheet.xp.unspent == 0
    with refused("finished"):
        character.take("Voice")


def test_reopened_as_a_draft_it_is_priced_afresh():
    book = rulebook(skill_cp=(2, 2, 2))
    sheet = evaluate(book, as_draft(book, draft("Dodge 3").finish().build))
    assert (sheet.build.finished, sheet.cp.spent) == (False, 56)


def test_a_thing_listed_twice_is_a_problem_and_is_paid_once():
    character = unchecked_draft("Voice", "Voice")
    assert (character.codes, character.sheet.cp.spent) == (["duplicate"], 51)

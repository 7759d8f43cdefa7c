"""Boons and hitches in a draft: families, levels, details and what they include."""

from itertools import permutations

import pytest

from rulesapp.jidian.purchases.creation import Creation
from tests.rulesapp.jidian.characters import draft, parse_entry, unchecked_draft
from tests.rulesapp.standins import refused

FAMILIES = [
    ("Big Hero", "Big Damn Hero"),
    ("Attractive", "Very Beautiful", "Ugly", "Monstrous"),
    ("Comfortable", "Very Wealthy", "Poor", "Dead Broke"),
    ("Alcoholism", "Alcoholism, Recovered"),
    ("3D Spatial Sense", "Absolute Direction"),
    ("Megalomania: To rule", "Overconfidence"),
]


@pytest.mark.parametrize(
    ("first", "second"), [pair for family in FAMILIES for pair in permutations(family, 2)]
)
def test_one_of_each_family_in_either_order(first, second):
    with refused("exclusive"):
        draft(first, second)
    assert unchecked_draft(first, second).codes == ["exclusive"]


@pytest.mark.parametrize(
    ("held", "wanted", "price"),
    [("Comfortable", "Wealthy", 2), ("Wealthy", "Poor", -7), ("Poor", "Struggling", 1)],
)
def test_a_swap_is_offered_and_charged_at_the_difference(held, wanted, price):
    character = draft(held)
    swapped = character.swap(wanted)
    shop = Creation(character.sheet).without_family_of(parse_entry(wanted))
    assert shop.offer(parse_entry(wanted)).price == price
    assert character.sheet.cp.left - swapped.sheet.cp.left == price
    assert (swapped.level(held), swapped.level(wanted)) == (0, 1)


def test_a_swap_may_not_overspend():
    with refused("cp-overspent"):
        draft("Poor", "Dodge 3", starting_cp=50).swap("Struggling")


def test_a_swap_that_helps_an_overspent_draft_is_allowed():
    assert draft("Wealthy").under(starting_cp=45).swap("Comfortable").sheet.cp.left == -7


@pytest.mark.parametrize(
    "choice",
    [
        "Agility 6",
        "Agility -1",
        "Dodge 6",
        "Alertness 4",
        "Toughness 3",
        "Followers 6",
        "Voice 2",
        "Voice -1",
        "Scrapper 2",
        "Phobias: Cats 5",
    ],
)
def test_a_level_outside_the_range_is_refused(choice):
    with refused("level-range"):
        draft(choice)


def test_a_repeatable_is_paid_for_each_detail():
    character = draft("Contacts: A clerk", "Contacts: A pilot")
    assert (len(character.sheet.boons), character.sheet.cp.left) == (2, 46)


def test_a_detail_in_other_letters_is_the_same_detail():
    assert len(draft("Contacts: A clerk", "Contacts: a  CLERK").sheet.boons) == 1


def test_a_hitch_taken_once_has_its_detail_replaced():
    (duty,) = draft("Duty: The navy", "Duty: The guild").sheet.hitches
    assert duty.entry.detail == "The guild"


@pytest.mark.parametrize(
    "choice", ["Contacts", "Vow: ...", "Duty", "Bad Sight: Blurry", "Influence: Bakers"]
)
def test_a_missing_or_unlisted_detail_is_refused_but_locks_no_control(choice):
    assert Creation(draft().sheet).offer(parse_entry(choice)).lock is None
    with refused("detail-missing"):
        draft(choice)


def test_a_sphere_is_found_by_the_books_spelling():
    assert draft("Influence: bureacracy").sheet.boons[0].entry.detail == "Bureaucracy"


def test_rewording_keeps_the_entry_and_costs_nothing():
    before = draft("Contacts: A clerk")
    after = before.take(parse_entry("Contacts: A pilot", was="A clerk"))
    assert [held.entry.detail for held in after.sheet.boons] == ["A pilot"]
    assert after.entry("Contacts: A pilot").id == before.entry("Contacts: A clerk").id
    assert after.sheet.cp.left == 48


def test_rewording_onto_another_entry_is_refused():
    with refused("duplicate"):
        draft(
            "Contacts: A clerk",
            "Contacts: A pilot",
            parse_entry("Contacts: A pilot", was="A clerk"),
        )


def test_any_entry_may_carry_a_note():
    assert draft("Voice", parse_entry("Voice", note="Alto")).entry("Voice").note == "Alto"


@pytest.mark.parametrize("rank", ["Military Rank", "Legal Enforcement Powers"])
def test_a_legal_identity_needs_a_rank(rank):
    with refused("prerequisite", "Alternate Identity (Legal) needs"):
        draft("Alternate Identity: Jo 1")
    character = draft(rank, "Alternate Identity: Jo 1")
    assert character.take(f"{rank} 0").codes == ["prerequisite"]


def test_an_illegal_identity_needs_no_rank_until_it_turns_legal():
    character = draft("Alternate Identity: Jo 2")
    assert character.sheet.cp.left == 47
    with refused("prerequisite"):
        character.take("Alternate Identity: Jo 1")


def levels(character):
    return {held.trait.name: held.level for held in character.sheet.boons}


def test_cultural_adaptability_includes_one_charisma():
    character = draft("Cultural Adaptability")
    assert levels(character) == {"Charisma": 1, "Cultural Adaptability": 1}
    assert character.sheet.cp.left == 46


def test_the_included_charisma_goes_and_the_bought_one_stays():
    character = draft("Cultural Adaptability", "Charisma")
    assert levels(character)["Charisma"] == 2
    character = character.take("Cultural Adaptability 0")
    assert (levels(character), character.sheet.cp.left) == ({"Charisma": 1}, 49)


@pytest.mark.parametrize("choices", list(permutations(["Cultural Adaptability", "Charisma 3"])))
def test_the_included_charisma_counts_towards_the_limit_of_3(choices):
    with refused("level-range", "Charisma stops at 3"):
        draft(*choices)
    assert unchecked_draft(*choices).codes == ["level-range"]


def test_dropping_an_entry_by_its_old_wording_is_quoted_as_it_is_charged():
    character = draft("Contacts: A pilot")
    stale = parse_entry("Contacts: A pilot 0", was="A clerk")
    assert Creation(character.sheet).offer(stale).price == -2
    assert character.take(stale).sheet.cp.left == 50

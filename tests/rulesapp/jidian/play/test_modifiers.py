import pytest

from rulesapp.jidian.play import checks, combat, social
from rulesapp.jidian.play.rolls import Rolls
from tests.rulesapp.jidian.play.table import offered_modifiers, roll, sheet


def from_traits(roll):
    return [offer.amount for offer in roll.offers if offer.source]


@pytest.mark.parametrize(
    ("trait", "skill", "amounts"),
    [
        ("Alertness 3", "Search", [3]),
        ("Alertness 3", "Traps", [3]),
        ("Alertness 3", "Climbing", []),
        ("Alertness 3", "Finance", []),
        ("Charisma 2", "Leadership", [2]),
        ("Charisma 2", "Animal Handling: Dogs", []),
        ("Cultural Adaptability", "Leadership", [1, 1]),
        ("Attractive", "Dancing", [1, -3]),
        ("Attractive", "Diplomacy", [1]),
        ("Attractive", "Physics", []),
        ("Monstrous", "Diplomacy", [-5]),
        ("Monstrous", "Intimidation", [3]),
        ("Reputation: Dockers 2", "Streetwise", [2]),
        ("One Eye", "Knife", [-1]),
        ("One Eye", "Poetry", []),
        ("Allergies (Mild): Dust", "Poetry", [-1]),
        ("Insomnia", "Poetry", [-1]),
        ("Bad Sight: Far-sighted", "Lock Picking", [-1]),
        ("Bad Sight: Far-sighted", "Search", [-3]),
        ("Bad Sight: Far-sighted", "Fast Talk", []),
        ("Bad Sight: Far-sighted", "Stealth", []),
        ("Bad Sight: Near-sighted", "Knife", [-1]),
        ("Clueless", "Sex Appeal", []),
    ],
)
def test_only_what_can_apply_is_offered_and_none_is_added(trait, skill, amounts):
    assert from_traits(roll(skill, trait)) == amounts
    assert roll(skill, trait).total == roll(skill).total


@pytest.mark.parametrize(
    ("trait", "attribute", "amounts"),
    [
        ("Hard to Kill", "Vigor", [1]),
        ("Hard to Kill", "Might", []),
        ("Insomnia", "Smarts", []),
        ("Alertness 2", "Smarts", [2]),
        ("Reputation: Dockers 2", "Smarts", [2]),
        ("Ugly", "Resolve", [-2]),
        ("Attractive", "Might", []),
        ("Attractive", "Resolve", [1]),
    ],
)
def test_plain_attribute_rolls(trait, attribute, amounts):
    assert from_traits(Rolls(sheet(trait)).attribute(attribute)) == amounts


def test_one_eye_has_only_its_larger_penalty_at_range():
    every = Rolls(sheet("One Eye")).every_skill()
    assert {(*from_traits(roll),) for skill, roll in every if "ranged" in skill.tags} == {(-3,)}


def test_only_ailments_bear_on_keeping_aim():
    rolls = Rolls(sheet("Charisma 2", "Attractive", "Allergies (Mild): Dust"))
    assert offered_modifiers(combat.keeping_aim(rolls)) == {"Exposed to your allergen": -1}


def test_off_hand_aim_and_one_helper():
    usual = {"Off hand": -2, "Aim 1 round": 1, "Aim 2 rounds": 2, "1 helper": 1}
    assert offered_modifiers(roll("Bow", "Bow 4")) == usual
    assert "Off hand" not in offered_modifiers(roll("Bow", "Ambidexterity"))
    assert offered_modifiers(roll("Stealth", "Leadership 3")) == {"1 helper": 1}


def test_every_skill_and_specialty_can_be_found():
    rolls = Rolls(sheet("Resolve 4", "Guns: Blunderbuss 3", "Games: Go 3"))
    found = {roll.name: roll for _, roll in rolls.every_skill()}
    totals = {name: roll.total and roll.total.value for name, roll in found.items()}
    assert (totals["Guns: Blunderbuss"], totals["Guns: Rifle"]) == (5, 3)
    assert (totals["Guns: any other"], totals["Games: any other"]) == (3, -1)
    assert (totals["Performance, with Resolve"], totals["Performance, with Smarts"]) == (1, -1)
    assert "without training" in found["Karate"].why_not
    assert {skill.key for skill, _ in rolls.every_skill()} == set(rolls.sheet.book.catalogue.skills)


def check_for(*choices):
    character = sheet(*choices)
    return checks.hitch_checks(character, character.hitches[0])[0]


def test_a_hitch_is_resisted_with_4_resolve_at_most():
    check = check_for("Resolve 5", "Alcoholism, Recovered")
    assert (check.total.value, check.difficulty) == (4 + 1, 3)


def test_a_vigor_check_has_no_cap():
    check = check_for("Vigor 5", "Allergies (Severe): Nuts")
    assert (check.total.value, check.difficulty) == (5, 5)


@pytest.mark.parametrize(
    ("hitch", "amounts"), [("Allergies (Severe): Nuts", [1]), ("Insomnia", [])]
)
def test_hard_to_kill_helps_only_a_check_that_can_kill(hitch, amounts):
    assert from_traits(check_for(hitch, "Hard to Kill")) == amounts


def test_one_of_a_checks_hardships_applies():
    first, second = check_for("Lecherousness").offers
    assert (first.amount, second.amount, first.group) == (-2, -4, second.group)


def test_resolve_resists_where_it_is_higher():
    assert social.resistances_by_skill(sheet("Resolve 5", "Fast Talk 1")) == {}


def test_clueless_resists_sex_appeal_alone():
    [(name, total)] = social.resistances_by_skill(sheet("Clueless")).items()
    assert (name, total.reasons) == ("Sex Appeal", "Resolve 2 + Clueless 2")

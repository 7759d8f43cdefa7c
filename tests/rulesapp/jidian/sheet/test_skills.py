"""Which skills can be bought, and what they total."""

from itertools import permutations

import pytest

from tests.rulesapp.jidian.characters import draft, parse_entry, unchecked_draft
from tests.rulesapp.standins import refused


@pytest.mark.parametrize(
    ("choices", "skill", "total"),
    [
        (["Agility 3", "Stealth 2"], "Stealth", 5),
        ([], "Stealth", -1),
        (["Voice"], "Singing", 0),
        (["Scrapper"], "Brawl", None),
        (["Scrapper", "Brawl 1"], "Brawl", 4),
        (["Business Acumen", "Mathematical Ability", "Accounting 5"], "Accounting", 9),
        (["Mathematical Ability", "Accounting 1"], "Accounting", 4),
        (["Callous", "Intimidation 1"], "Intimidation", 3),
        (["Double Jointed", "Might 4", "Climbing 1"], "Climbing", 6),
        (["Resolve 4", "Performance 1"], "Performance", 5),
        (["Smarts 5", "Performance 1"], "Performance", 6),
        (["Resolve 0", "Performance 1"], "Performance", 3),
        (["Absolute Direction"], "Navigation: Sea", 0),
        (["Absolute Direction"], "Navigation: Space", -1),
        (["3D Spatial Sense"], "Navigation: Space", 0),
        (["3D Spatial Sense", "Piloting: Mule 2"], "Piloting: Mule", 5),
    ],
)
def test_a_total_is_attribute_plus_level_or_minus_3_plus_bonuses(choices, skill, total):
    assert draft(*choices).total(skill) == total


def test_a_total_explains_itself():
    character = draft("Smarts 3", "Diplomacy 2", "Voice")
    assert character.line("Diplomacy").explanation == "Diplomacy 6 = Smarts 3 + level 2 + Voice 1"
    assert character.line("Stealth").explanation == "Stealth -1 = Agility 2 − untrained 3"
    assert character.line("Judo").explanation == "Judo can't be rolled without training."


def test_a_bonus_reaches_only_its_own_specialty():
    character = draft("Gunslinger", "Guns: Pistol 2", "Guns: Shotgun 2")
    assert (character.total("Guns: Pistol"), character.total("Guns: Shotgun")) == (5, 4)


@pytest.mark.parametrize(
    ("choices", "skill", "total"),
    [
        (["Guns: Pistol 4"], "Guns: Shotgun", 4),
        (["Guns: Pistol 1"], "Guns: Shotgun", 1),
        (["Guns: Pistol 5", "Guns: Shotgun 1"], "Guns: Shotgun", 5),
        (["Guns: Pistol 5", "Guns: Shotgun 4"], "Guns: Shotgun", 6),
        (["Gunslinger", "Guns: Pistol 4"], "Guns: Shotgun", 4),
        (["Gunslinger", "Guns: Shotgun 4"], "Guns: Rifle", 5),
        (["Fast Draw: Pistol 3"], "Fast Draw: Knife", 3),
        (["Games: Chess 5"], "Games: Go", -1),
        (["Languages: French 5"], "Languages: Greek", -1),
    ],
)
def test_an_unfamiliar_specialty_is_the_best_level_less_2(choices, skill, total):
    assert draft(*choices).total(skill) == total


def test_specialties_are_bought_one_by_one_listed_or_not():
    character = draft("Guns: pistols 2", "Guns: Blunderbuss 3")
    assert character.sheet.cp.left == 45
    assert [line.name for line in character.sheet.skills if line.ref.key == "guns"] == [
        "Guns: Blunderbuss",
        "Guns: Pistol",
    ]


@pytest.mark.parametrize("choice", ["Guns 2", "Guns: - 2", "Stealth: Urban 2"])
def test_a_specialty_is_refused_where_missing_and_where_there_are_none(choice):
    with refused("specialty-missing"):
        draft(choice)


def test_history_may_have_a_specialty_or_not():
    assert draft("History 2", "History: The war 3").sheet.cp.left == 45


def test_the_sheet_lists_trained_skills_and_those_that_a_bonus_names():
    names = [line.name for line in draft("Absolute Direction", "Dodge").sheet.skills]
    assert names == [
        "Dodge",
        "Languages: Chinese",
        "Languages: English",
        "Navigation: Air",
        "Navigation: Land",
        "Navigation: Sea",
    ]


@pytest.mark.parametrize("skill", ["Computer Hacking", "Computer Programming"])
def test_a_prerequisite_must_be_bought_and_kept(skill):
    with refused("prerequisite", "needs a level of Computer Operations"):
        draft(skill)
    character = draft("Computer Operations", f"{skill} 2", "Computer Operations 0")
    assert character.codes == ["prerequisite"]
    assert character.take(f"{skill} 1").level(skill) == 1
    with refused("prerequisite"):
        character.take(f"{skill} 3")


def test_a_bonus_is_no_prerequisite():
    talent = parse_entry("Green Thumb", "Computer Operations")
    with refused("prerequisite"):
        draft(talent, "Computer Hacking")


FORBIDDEN = [
    ("Acceleration Weakness", "Piloting: Glider"),
    ("Clueless", "Savoir-Faire: Mafia"),
    ("Innumerate", "Physics"),
    ("Only One Tongue: English", "Languages: Chinese 3"),
]


@pytest.mark.parametrize("choices", [order for pair in FORBIDDEN for order in permutations(pair)])
def test_a_forbidden_skill_is_refused_in_either_order(choices):
    with refused("forbidden-skill"):
        draft(*choices)
    assert unchecked_draft(*choices).codes == ["forbidden-skill"]


def test_a_talent_group_that_boosts_a_forbidden_skill_only_warns():
    sheet = draft("Innumerate", "Business Acumen").sheet
    (warning,) = sheet.warnings
    assert sheet.legal
    assert "Accounting, Economics and Finance" in warning.message


def test_under_an_attribute_of_0_no_skill_is_bought_or_rolled():
    character = draft("Vigor 0")
    assert (character.codes, character.total("Carousing")) == ([], None)
    with refused("attribute-zero", "Carousing needs Vigor 1 or more"):
        character.take("Carousing")


def test_lowering_an_attribute_to_0_lists_the_skill_under_it():
    assert draft("Carousing", "Vigor 0").codes == ["attribute-zero"]


@pytest.mark.parametrize(("attribute", "warnings"), [("Might", 1), ("Vigor", 1), ("Resolve", 0)])
def test_might_0_and_vigor_0_get_a_warning(attribute, warnings):
    assert len(draft(f"{attribute} 0").sheet.warnings) == warnings

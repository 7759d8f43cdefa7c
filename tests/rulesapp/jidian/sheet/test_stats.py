"""Secondary attributes, defenses, Hero Points and money."""

import pytest

from tests.rulesapp.jidian.characters import draft


def test_initiative_adds_every_attribute_but_might():
    character = draft("Might 1", "Agility 3", "Smarts 4", "Resolve 5")
    assert character.sheet.stats.initiative.reasons == "Agility 3 + Smarts 4 + Vigor 2 + Resolve 5"


def test_might_3_has_6_hits():
    assert draft("Might 3").stat("max_hits") == 6


def test_subdual_follows_its_house_rule_and_says_so():
    assert draft("Vigor 4").stat("max_subdual") == 8
    subdual = draft("Vigor 4", subdual_per_vigor=3).sheet.stats.max_subdual
    assert subdual.reasons == "3 × Vigor 4 (house rule)"


@pytest.mark.parametrize(
    ("choices", "defense", "value"),
    [
        ([], "dodge", 3),
        (["Dodge 1"], "dodge", 4),
        (["Dodge 2"], "dodge", 4),
        (["Dodge 5"], "dodge", 6),
        (["Dodge 1", "Acrobatics 3"], "dodge", 5),
        (["Scrapper"], "dodge", 3),
        (["Scrapper", "Dodge 2"], "dodge", 5),
        (["Dodge 5", "Fencing 5"], "block", 3),
        (["Broadsword 3"], "parry", 6),
        (["Fencing 4"], "parry", 7),
        (["Staff 3"], "parry", 5),
        (["Brawl 5"], "parry", 3),
        (["Rapier 5", "Judo 5"], "parry", 3),
    ],
)
def test_defenses_with_agility_3(choices, defense, value):
    assert draft("Agility 3", *choices).stat(defense) == value


def test_parry_shows_the_best_and_lists_each():
    stats = draft("Brawl 4", "Fencing 2", "Staff 5", "Judo 3").sheet.stats
    assert [(option.skill, option.total.value) for option in stats.parries] == [
        ("Staff", 5),
        ("Fencing", 4),
        ("Brawl", 2),
    ]
    assert stats.parry.reasons == "Agility 2 + half of Staff 5 (rounded up)"
    assert [option.total.value for option in stats.close_combat] == [5]


def test_combat_reflexes_adds_1_to_initiative_and_each_defense():
    character = draft("Combat Reflexes", "Judo 1")
    assert [character.stat(n) for n in ("initiative", "dodge", "block", "parry")] == [9, 3, 3, 3]
    assert character.sheet.stats.close_combat[0].total.value == 4


@pytest.mark.parametrize(("level", "soak"), [(0, 2), (1, 3), (2, 4)])
def test_toughness_adds_to_vigor_against_damage(level, soak):
    assert draft(f"Toughness {level}").stat("soak") == soak


@pytest.mark.parametrize(
    ("choices", "points"), [([], 1), (["Big Hero"], 3), (["Big Damn Hero"], 5)]
)
def test_hero_points(choices, points):
    assert draft(*choices).stat("hero_points") == points


@pytest.mark.parametrize(
    ("choices", "money"),
    [
        (["Dead Broke"], (0, 0)),
        (["Poor"], (150, 15)),
        (["Struggling"], (350, 35)),
        ([], (750, 75)),
        (["Comfortable"], (1500, 150)),
        (["Wealthy"], (3750, 375)),
        (["Very Wealthy"], (11250, 1125)),
    ],
)
def test_wealth(choices, money):
    character = draft(*choices)
    assert (character.stat("starting_wealth"), character.stat("monthly_income")) == money

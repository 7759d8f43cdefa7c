import pytest

from rulesapp.jidian.play import combat, hazards
from rulesapp.jidian.play.kit import Armor, Weapon
from rulesapp.jidian.play.rolls import Rolls
from tests.rulesapp.jidian.play.table import offered_modifiers, sheet


def attacks(*choices, kit=()):
    found = combat.list_attacks(Rolls(sheet("Might 3", *choices)), kit)
    return {a.roll.name: (a.roll.total and a.roll.total.value, a.force.value) for a in found}


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ([], {"Bare fists": (2, 1)}),
        (["Brawl 2"], {"Brawl punch": (4, 2), "Brawl kick": (3, 3)}),
        (["Boxing 2"], {"Boxing punch": (4, 2)}),
        (["Boxing 5"], {"Boxing punch": (7, 3)}),
        (["Karate 3"], {"Karate punch": (5, 2), "Karate kick": (3, 3)}),
    ],
)
def test_unarmed_totals_and_damage(choices, expected):
    assert attacks(*choices) == expected


def test_a_gun_has_its_own_might():
    gun = Weapon(name="Bess", skill="guns: Rifle", rating=6)
    assert attacks("Guns: Pistol 4", kit=[gun])["Bess"] == (4, 6)


def test_a_weapon_whose_skill_is_unknown_cannot_be_rolled():
    assert attacks(kit=[Weapon(name="Wand", skill="magic", rating=1)])["Wand"] == (None, 1)


def test_bare_fists_are_offered_what_an_attack_is():
    [fists] = combat.list_attacks(Rolls(sheet("Bad Sight: Near-sighted", "Attractive")), [])
    assert list(offered_modifiers(fists.roll)) == ["Attacking hand to hand", "Off hand", "1 helper"]


def test_toughness_and_worn_armor_resist_damage():
    kit = [Armor(name="Coat", rating=2), Armor(name="Vest", rating=7, worn=False)]
    reasons = combat.against_damage(sheet("Toughness 2"), kit).reasons
    assert reasons == "Vigor 2 + Toughness 2 + Coat 2"


@pytest.mark.parametrize(
    ("feet", "how", "modifier"),
    [
        (19, {}, 7),
        (29, {"soft": True}, 1),
        (18, {"broken": True}, 1),
        (10, {"broken": True}, 0),
        (160, {"broken": True}, 49),
        (900, {"broken": True}, 50),
        (900, {"soft": True}, 10),
    ],
)
def test_falls(feet, how, modifier):
    assert hazards.fall_modifier(feet, **how) == modifier


@pytest.mark.parametrize(
    ("effort", "lungful", "seconds"),
    [
        ("At rest", "A deep breath", 120),
        ("Light effort", "Caught unready", 22),
        ("Hard effort", "Hyperventilated", 24),
        ("At rest", "Hyperventilated on oxygen", 480),
    ],
)
def test_breath_at_vigor_3(effort, lungful, seconds):
    assert hazards.breath_seconds(3, effort, lungful) == seconds


def test_breath_control_triples_it():
    assert hazards.breath_seconds(3, "At rest", "A deep breath", controlled=True) == 360

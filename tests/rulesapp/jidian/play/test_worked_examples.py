"""Every example with numbers that the book works through."""

from rulesapp.jidian.play import combat, money, social
from rulesapp.jidian.play.challenges import Dice, resolve_roll
from rulesapp.jidian.play.hazards import fall_modifier
from rulesapp.jidian.play.kit import Armor, Weapon
from rulesapp.jidian.play.rolls import Rolls
from rulesapp.jidian.play.tally import Tally
from rulesapp.jidian.play.wounds import first_aid_difficulty
from tests.rulesapp.jidian.play.table import (
    damage,
    minutes_after_dusk,
    offered_modifiers,
    roll,
    sheet,
    with_mark,
)
from tests.rulesapp.standins import refused

KNIFE = Weapon(name="Large knife", skill="knife", rating=1, adds_might=True)


def jacobs_modifier():
    knife, _fists = combat.list_attacks(Rolls(sheet("Might 3", "Knife 2")), [KNIFE])
    return knife.force.value + resolve_roll(knife.roll.total.value, 3, Dice(2, 2)).successes


def test_jacobs_knife_does_3():
    """The book says that the agent has Vigor 4, and then works with 3."""
    assert jacobs_modifier() == 5
    assert damage(jacobs_modifier(), 3, Dice(4, 4)) == 3


def test_jacobs_critical_does_11_through_any_armor():
    assert {damage(jacobs_modifier(), armor, Dice(6, 1)) for armor in (3, 10, 30)} == {11}


def test_the_agents_vest_stops_the_knife():
    resistance = combat.against_damage(sheet("Vigor 3"), [Armor(name="Vest", rating=7)])
    assert resistance.value == 10
    assert damage(jacobs_modifier(), resistance.value, Dice(4, 4)) == 0


def test_elli_has_8_minutes_at_minus_2_hits():
    body = with_mark(Tally(sheet("Might 3", "Vigor 4")), "wound", 8).body
    assert (body.hits, body.dies_at) == (-2, minutes_after_dusk(8))


def test_jordans_hard_fall_does_5():
    """The book prints 4, forgetting the 1 that damage adds to a margin."""
    assert fall_modifier(18) == 6
    assert damage(6, 3, Dice(2, 1)) == 5


def test_jordans_soft_fall_does_nothing():
    assert fall_modifier(18, soft=True) == 1
    assert damage(1, 3, Dice(2, 1)) == 0


def test_patching_tim_up_is_difficulty_6():
    assert first_aid_difficulty(damage=4, vigor=2) == 6


def test_finance_of_10_against_8_pays_150():
    assert (
        money.finance_result(resolve_roll(6, 6, Dice(4, 2)), sheet().stats.monthly_income.value)
        == 150
    )


def test_joe_can_be_lent_3_at_most():
    sensors = "Electronic Operations: Sensors"
    offers = offered_modifiers(roll(sensors, f"{sensors} 3", "Leadership 1"))
    assert offers == {"1 helper": 1, "2 helpers": 2, "3 helpers": 3}


def test_bonnie_and_the_judge_both_lose_their_hero_point():
    for each in (Tally(sheet("Interrogation 2")), Tally(sheet())):
        spent = with_mark(each, "hero_point")
        assert (each.hero_points, spent.hero_points) == (1, 0)
        with refused("mark", "No Hero Points"):
            with_mark(spent, "hero_point")


def test_a_shotgun_is_2_worse_for_a_pistol_shot():
    assert roll("Guns: Shotgun", "Guns: Pistol 3").total.value == 2 + 3 - 2


def test_fast_talk_resists_detect_lies_and_itself():
    against = social.resistances_by_skill(sheet("Fast Talk 3"))
    assert {name: total.value for name, total in against.items()} == {
        "Detect Lies": 5,
        "Fast Talk": 5,
    }
    assert social.resistances_by_skill(sheet("Detect Lies 2"))["Fast Talk"].value == 4

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from uuid import uuid4

import pytest

from rulesapp.engine.totals import Term, Total
from rulesapp.percentile.play import checks
from rulesapp.percentile.play.attempts import Attempt
from rulesapp.percentile.terms import Difficulty, Outcome
from tests.rulesapp.percentile.characters import EPEE, JOANNE, draft, ref, rulebook, veteran
from tests.rulesapp.standins import refused


def bare(skill, chance):
    total = Total.of(Term("skill", skill))
    return Attempt(ref("Hide"), "", total, Difficulty.NORMAL, None, chance, earns_xp=False)


def test_difficulties_multiply_and_round_half_up():
    assert [rulebook().modified(56, each) for each in Difficulty] == [112, 84, 56, 34, 17]
    assert rulebook().modified(15, Difficulty.VERY_HARD) == 5
    assert rulebook(difficulty=(200, 150, 100, 50, 25)).modified(56, Difficulty.HARD) == 28


@pytest.mark.parametrize(
    ("skill", "dice", "outcome"),
    [
        (56, [34], "success"),
        (56, [35], "failure"),
        (56, [5, 56], "perfect"),
        (56, [5, 57], "special"),
        (56, [95, 56], "failure"),
        (56, [95, 57], "fumble"),
        (0, [3, 1], "special"),
        (200, [94], "success"),
        (200, [99, 100], "failure"),
        (200, [100, 100], "fumble"),
    ],
)
def test_reading_a_hard_check(skill, dice, outcome):
    assert bare(skill, rulebook().modified(skill, Difficulty.HARD)).outcome(dice) == outcome


@pytest.mark.parametrize(
    ("skill", "chance"), [(0, 0), (8, 2), (56, 34), (56, 112), (99, 99), (100, 95), (126, 38)]
)
def test_the_odds_match_a_count_of_every_roll(skill, chance):
    attempt = bare(skill, chance)
    counted = Counter(
        attempt.outcome([first, second] if attempt.next_die([first]) else [first])
        for first, second in product(range(1, 101), repeat=2)
    )
    assert attempt.odds == {outcome: Fraction(counted[outcome], 10_000) for outcome in Outcome}
    assert attempt.succeeds * 100 == sum(n for outcome, n in counted.items() if outcome.succeeds)


def test_the_dice_are_asked_for_one_at_a_time():
    attempt = veteran().attempt(EPEE)
    asked = [str(attempt.next_die(dice)) for dice in ([], [3], [3, 60], [3, 60, 2], [3, 61], [50])]
    assert asked == ["D100", "D100", "D3", "None", "None", "None"]


@pytest.mark.parametrize(
    ("dice", "code"),
    [
        ((), "roll-missing"),
        ((3,), "roll-missing"),
        ((0,), "level-range"),
        ((101,), "level-range"),
        ((50, 50), "level-range"),
        ((3, 3, 4), "level-range"),
    ],
)
def test_wrong_dice_are_refused(dice, code):
    with refused(code):
        veteran().check(EPEE, *dice)


def test_only_the_first_success_of_a_day_pays_and_only_the_weapon():
    character = veteran().check(EPEE, 61).check(EPEE, 60).check(EPEE, 2, 99).check("Hide", 9)
    assert [character.xp(name) for name in (EPEE, "Point swords", "Hide")] == [1, 0, 1]
    assert character.check(EPEE, 9, day=2).xp(EPEE) == 2
    assert character.check(EPEE, 9, calendar="another campaign").xp(EPEE) == 2


def test_a_perfect_always_pays_and_takes_the_place_of_the_days_xp():
    assert veteran().check(EPEE, 1, 1, 3).check(EPEE, 9).xp(EPEE) == 4
    twice = veteran().check(EPEE, 9).check(EPEE, 1, 1, 1)
    assert twice.xp(EPEE) == 3
    assert twice.said == (
        "Day 1: Point swords: Epée check (Normal, 60%), rolling 01 then 01: perfect, "
        "with 1 on D3, for 2 xp"
    )


def test_a_draft_makes_no_checks():
    with refused("draft"):
        draft().check("Hide", 9)


def test_an_unseen_check_pays_for_its_own_day_when_revealed():
    character = veteran()
    rolled = checks.unseen_check(
        character.sheet, character.attempt("Spot hidden"), [9], checks.Day(1)
    )
    unseen = replace(rolled, id=uuid4())
    assert (unseen.credit, checks.outcome_of(unseen)) == (0, Outcome.SUCCESS)
    revealed = character.check("Spot hidden", 9, day=2).do(checks.reveal_check, unseen)
    assert revealed.xp("Spot hidden") == 2
    assert checks.earned_on(revealed.sheet, ref("Spot hidden"), checks.Day(1))
    assert revealed.do(checks.reveal_check, unseen).build == revealed.build
    assert character.check("Spot hidden", 9).do(checks.reveal_check, unseen).xp("Spot hidden") == 1


def test_knowledge_skills_multiply_an_attribute_and_earn_nothing():
    joanne = veteran()
    assert joanne.attempt("Library usage").chance == 12
    assert [chance.total.value for chance in joanne.sheet.chances(ref("Swim"))] == [36, 27]
    assert joanne.attempt("Swim", way="STR", ease=3).chance == 54
    assert joanne.check("Swim", 9).check("Swim", 1, 1).xp("Swim") == 0
    with refused("level-range"):
        joanne.attempt("Swim", ease=4)
    with refused("not-rolled"):
        joanne.attempt("Computer usage")


def test_upkeep_uses_the_better_of_armourer_and_the_weapon():
    character = veteran(JOANNE | {"Armourer": 3})
    assert character.attempt(EPEE, way="upkeep").chance == 60
    assert character.attempt("Rifles: Carbine", way="upkeep").chance == 34
    assert character.check("Rifles: Carbine", 30, way="upkeep").xp("Armourer") == 1


@pytest.mark.parametrize(
    ("suit", "chance"), [([], 5 + 15), ([12, 8, 4], 29 + 15), ([12, 8, 5], 61)]
)
def test_a_combat_suit_below_the_group_holds_close_combat_back(suit, chance):
    character = veteran({"Point swords": 2, EPEE: [8, 9], "Combat suit": suit})
    assert character.attempt(EPEE, way="suit").chance == chance
    with refused("not-rolled"):
        character.attempt("Rifles", way="suit")


@pytest.mark.parametrize(
    ("level", "epee", "dodge"), [(1, 11, 4), (2, 22, 7), (3, 36, 12), (4, 36, 12), (5, 36, 24)]
)
def test_zero_g_adds_a_modifier_to_combat(level, epee, dodge):
    character = veteran(JOANNE | {"Zero-G": level})
    assert character.attempt(EPEE, Difficulty.HARD, zero_g=True).chance == epee
    assert character.attempt("Dodge", zero_g=True).chance == dodge


def test_without_zero_g_training_one_can_work_but_not_fight():
    assert veteran().attempt("Electronics", zero_g=True).chance == 24
    with refused("prerequisite", "can't fight"):
        veteran().attempt(EPEE, zero_g=True)

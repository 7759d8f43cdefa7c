from itertools import product

import pytest

from rulesapp.jidian.play.challenges import (
    NETS,
    Dice,
    Verdict,
    chance_in_words,
    resolve_roll,
    winning_rolls,
)

WINS = {-5: 1, -4: 3, -3: 6, -2: 10, -1: 15, 0: 21, 1: 26, 2: 30, 3: 33, 4: 35}


@pytest.mark.parametrize("net", range(-12, 13))
def test_the_odds_are_a_count_of_all_36_rolls(net):
    counted = sum(
        (a, d) == (6, 1) or ((a, d) != (1, 6) and a + net >= d)
        for a, d in product(range(1, 7), repeat=2)
    )
    assert winning_rolls(net) == counted == WINS[max(NETS[0], min(net, NETS[-1]))]


def test_a_chance_is_given_to_a_tenth():
    assert [chance_in_words(net) for net in (-9, 0, 9)] == ["2.8%", "58.3%", "97.2%"]


def test_a_tie_wins_with_no_successes():
    outcome = resolve_roll(6, 6, Dice(3, 3))
    assert (outcome.verdict, outcome.successes) == (Verdict.SUCCESS, 0)


def test_criticals_override_the_totals():
    won, lost = resolve_roll(0, 20, Dice(6, 1)), resolve_roll(20, 0, Dice(1, 6))
    assert (won.verdict, won.successes) == (Verdict.CRITICAL_SUCCESS, 0)
    assert (lost.verdict, lost.successes) == (Verdict.CRITICAL_FAILURE, 0)

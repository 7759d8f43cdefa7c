"""One roll of the two dice, and the odds of it."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple

STANDARD_ATTRIBUTE_DIFFICULTY = 3
STANDARD_SKILL_DIFFICULTY = 6
FACES = range(1, 7)
# Ties win.
WINNING_MARGIN = 0


class Dice(NamedTuple):
    action: int
    difficulty: int


class Verdict(StrEnum):
    CRITICAL_SUCCESS = "critical_success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"

    @property
    def won(self) -> bool:
        return self in (Verdict.CRITICAL_SUCCESS, Verdict.SUCCESS)


class Outcome(NamedTuple):
    verdict: Verdict
    # A critical overrides the totals, so it can win from behind or lose from ahead.
    margin: int

    @property
    def successes(self) -> int:
        return max(0, self.margin) if self.verdict.won else 0


EVERY_ROLL = tuple(Dice(*faces) for faces in product(FACES, FACES))
CRITICALS = {Dice(6, 1): Verdict.CRITICAL_SUCCESS, Dice(1, 6): Verdict.CRITICAL_FAILURE}
# A Hero Point buys this outcome in place of a roll.
JUST_ENOUGH = Outcome(Verdict.SUCCESS, WINNING_MARGIN)
# Beyond these, only a critical can turn the result, so the odds move no further.
NETS = range(-5, 5)


def resolve_roll(total: int, difficulty: int, dice: Dice) -> Outcome:
    margin = (dice.action + total) - (dice.difficulty + difficulty)
    plain = Verdict.SUCCESS if margin >= WINNING_MARGIN else Verdict.FAILURE
    return Outcome(CRITICALS.get(dice, plain), margin)


def winning_rolls(net: int) -> int:
    """Count the winners among the 36 rolls. `net` is the total less the difficulty."""
    return sum(resolve_roll(net, 0, dice).verdict.won for dice in EVERY_ROLL)


def chance_in_words(net: int) -> str:
    return f"{winning_rolls(net) / len(EVERY_ROLL):.1%}"

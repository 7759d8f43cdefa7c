"""Falling, going without air, and deep water."""

from fractions import Fraction
from math import ceil

FEET_PER_YARD = 3
HARD_FEET_PER_POINT = 3
SOFT_YARDS_PER_POINT = 5
BROKEN_FALL_YARDS = 5
LONGEST_FALL_YARDS = 50

# A character can hold their breath this many seconds for each point of Vigor.
BREATH = {"At rest": 40, "Light effort": 15, "Hard effort": 4}
LUNGFULS = {
    "A deep breath": Fraction(1),
    "Caught unready": Fraction(1, 2),
    "Hyperventilated": Fraction(2),
    "Hyperventilated on oxygen": Fraction(4),
}
BREATH_CONTROL = 3

SWIM_EVERY_MINUTES = 5
SWIM_RETRY_SECONDS = 20
SWIM_RECOVERY_MINUTES = 1
SWIM_FAILURE_SUBDUAL = 1
RESCUE_MINUTES = 4


def fall_modifier(feet: int, *, soft: bool = False, broken: bool = False) -> int:
    """Return the fall's side of a damage roll. A successful roll to tumble makes it `broken`."""
    if broken:
        feet = max(0, feet - BROKEN_FALL_YARDS * FEET_PER_YARD)
    feet = min(feet, LONGEST_FALL_YARDS * FEET_PER_YARD)
    if soft:
        return feet // (SOFT_YARDS_PER_POINT * FEET_PER_YARD)
    return ceil(feet / HARD_FEET_PER_POINT)


def breath_seconds(vigor: int, effort: str, lungful: str, *, controlled: bool = False) -> int:
    return int(vigor * BREATH[effort] * LUNGFULS[lungful] * (BREATH_CONTROL if controlled else 1))

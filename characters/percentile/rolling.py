"""Dice that the server rolls, so that a player can't choose how they fall."""

from secrets import randbelow

from rulesapp.percentile.dice import Dice


def roll_dice(dice: Dice) -> tuple[int, ...]:
    return tuple(randbelow(dice.sides) + 1 for _ in range(dice.count))

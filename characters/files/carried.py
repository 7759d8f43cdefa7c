"""The step that says, in a file of either game, that a character was taken as it stood."""

from collections.abc import Sequence

from characters.files.games import Values
from characters.files.shape import Points, Stamped, Step
from rulesapp.engine.builds import CarriedOver, Entry


class CarriedOverStep(Step):
    """The character came from a spreadsheet as it stood, so its creation is not judged."""

    carried_over: Points
    """The unspent XP that it came with."""
    spent: Points = 0
    """The XP that it is taken to have spent before then."""


def is_carried_over(history: Sequence[Stamped]) -> bool:
    return bool(history) and isinstance(history[0], CarriedOverStep)


def carried_over_values(entry: Entry) -> Values:
    assert isinstance(entry.result, CarriedOver)
    return {"carried_over": entry.credit, "spent": entry.result.spent_xp}

"""Which dice a step needs, and whether a result could have come from them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesapp.engine.problems import Problem, Refused


@dataclass(frozen=True, slots=True)
class Dice:
    """A result is given as every face, or as one number that is their total."""

    count: int
    sides: int

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read "3D4" or "D10". A plain "1" is a die with one side."""
        count, _, sides = text.rpartition("D")
        return cls(int(count or 1), int(sides))

    def __str__(self) -> str:
        if self.high == 1:
            return "1"
        return f"{self.count if self.count > 1 else ''}D{self.sides}"

    @property
    def low(self) -> int:
        return self.count

    @property
    def high(self) -> int:
        return self.count * self.sides

    def fault(self, rolled: Sequence[int]) -> Problem | None:
        if not rolled:
            return Problem("roll-missing", f"Roll {self} first.")
        if len(rolled) == 1:
            fits = self.low <= rolled[0] <= self.high
        else:
            fits = len(rolled) == self.count and all(1 <= face <= self.sides for face in rolled)
        if fits:
            return None
        shown = " + ".join(map(str, rolled))
        if self.high == 1:
            return Problem("level-range", f"The gain here is always 1, so it can't be {shown}.")
        span = f"{self.low} to {self.high}"
        if len(rolled) > 1:
            span = f"{self.count} {'die' if self.count == 1 else 'dice'} of 1 to {self.sides}"
        return Problem("level-range", f"{self} gives {span}, so it can't show {shown}.")

    def total(self, rolled: Sequence[int]) -> int:
        if fault := self.fault(rolled):
            raise Refused.because(fault)
        return sum(rolled)


# A D100 that shows 00 is given as 100.
D100 = Dice(1, 100)
ATTRIBUTE_DICE = Dice(3, 6)

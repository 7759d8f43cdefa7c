"""What a row of the builder shows, as plain values that can be compared and cached."""

from dataclasses import dataclass
from uuid import UUID

from characters.sheet.figures import Figure


@dataclass(frozen=True, slots=True)
class AttributeRow:
    name: str
    score: int
    # The skills whose base it sets.
    bases: str
    # What is left to roll, or else what was rolled.
    dice: str
    rolled: str
    # The score that its roll gives, if it has been typed over since.
    back_to: int | None
    problem: str


@dataclass(frozen=True, slots=True)
class Offer:
    """The next raise."""

    price: int
    # What it adds with nothing more rolled: the expected value, a kept roll or one level.
    gain: int
    dice: str
    kept: str
    lock: str
    # Where training xp would stop it short, and whether there is enough other xp to pay.
    stops_at: int | None = None
    can_spare: bool = False


@dataclass(frozen=True, slots=True)
class Growth:
    """What can be done with a skill in play."""

    xp: int
    # Each way to train, and its words with the chance.
    regimes: tuple[tuple[str, str], ...]
    training_warning: str
    has_bonus: bool
    convertible: int
    # Whether it is a weapon or language that can be renamed or dropped.
    can_correct: bool
    latest: str
    undo: UUID | None


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    name: str
    # The weapon or language.
    detail: str
    total: Figure
    # Its own value, without a weapon's group.
    shown: str
    raises: int
    native: bool
    at_top: bool
    offer: Offer
    # In a draft: what each raise gained, what the last one cost, and what is wrong with them.
    bought: str = ""
    refund: int = 0
    problem: str = ""
    growth: Growth | None = None


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    name: str
    summary: str
    knowledge: bool
    held: bool
    withdrawn: bool
    # Language has no line of its own.
    head: Line | None
    lines: tuple[Line, ...]
    # "weapon" or "language", the line that a new one would have, and some names for it.
    specific: str = ""
    new: Line | None = None
    suggestions: tuple[str, ...] = ()

    @property
    def links_to_an_entry(self) -> bool:
        """Whether it offers to undo one."""
        return any(line and line.growth and line.growth.undo for line in (self.head, *self.lines))

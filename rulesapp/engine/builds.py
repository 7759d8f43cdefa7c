"""A character as an engine sees it: a list of what was chosen and what was paid."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import Any
from uuid import UUID


class Status(StrEnum):
    APPROVED = "approved"
    WAITING = "waiting"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Source(StrEnum):
    CHOSEN = "chosen"
    GRANTED = "granted"
    # Staff chose it in secret. It keeps this source once it is revealed.
    SECRET = "secret"  # noqa: S105
    # It came as it stood on a sheet from elsewhere, whatever would have come free.
    CARRIED = "carried"


@dataclass(frozen=True)
class Result:
    """Each game subclasses this to record what an entry came to, such as a check's outcome."""


@dataclass(frozen=True)
class CarriedOver(Result):
    """It marks the award that brings a character's unspent XP from a spreadsheet."""

    # The character is taken to have spent this much before then.
    spent_xp: int


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry is one choice, purchase or award. It names the level reached, and 0 is a loss."""

    kind: str
    key: str = ""
    detail: str = ""
    level: int = 1
    picks: tuple[str, ...] = ()
    note: str = ""
    # If the entry rewords a detail, this is the old wording.
    was: str = ""
    # This is the key that it replaced, or "" for none. It is None until the price is recorded.
    replaces: str | None = field(default=None, compare=False)
    pool: str = ""
    # It is negative for what was received, and None in a draft, whose prices follow the rules.
    paid: int | None = None
    forfeited: int = 0
    dice: tuple[int, ...] = ()
    result: Result | None = None
    status: Status = Status.APPROVED
    source: Source = Source.CHOSEN
    reason: str = ""
    dated: date | None = None
    id: UUID | None = None
    reverses: UUID | None = None

    @property
    def counts(self) -> bool:
        return self.status in (Status.APPROVED, Status.WAITING)

    @property
    def waits(self) -> bool:
        return self.status == Status.WAITING

    @property
    def credit(self) -> int:
        """Return what the entry adds to its pool, which is negative for a purchase."""
        return -(self.paid or 0) - self.forfeited


@dataclass(frozen=True, slots=True)
class Build:
    creation: tuple[Entry, ...] = ()
    history: tuple[Entry, ...] = ()
    wishes: tuple[Entry, ...] = ()
    # These are the house rules as they stood when creation ended. A draft has None.
    created_under: Mapping[str, Any] | None = None

    @property
    def finished(self) -> bool:
        return self.created_under is not None

    @property
    def carried_over(self) -> CarriedOver | None:
        """If there is one, `creation` is a sheet as it stood, which no budget was applied to."""
        first = self.history[0].result if self.history else None
        return first if isinstance(first, CarriedOver) else None

    @property
    def xp_spent_elsewhere(self) -> int:
        return self.carried_over.spent_xp if self.carried_over else 0

    @property
    def standing(self) -> tuple[Entry, ...]:
        """Return the history that is in force or waiting, less reversals and what they reversed."""
        undone = {entry.reverses for entry in self.history if entry.reverses}
        return tuple(
            entry
            for entry in self.history
            if entry.counts and not entry.reverses and entry.id not in undone
        )

    @property
    def waiting(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.creation + self.history if entry.waits)

    @property
    def requests(self) -> tuple[Entry, ...]:
        """A request waits in the history. Unlike a draft's item, it has no effect yet."""
        return tuple(entry for entry in self.history if entry.waits)

    def then(self, *entries: Entry) -> "Build":
        return replace(self, history=self.history + entries)

    def added_since(self, earlier: "Build") -> tuple[Entry, ...]:
        return self.history[len(earlier.history) :]

    def without_wish(self, wish: Entry) -> "Build":
        return replace(self, wishes=tuple(other for other in self.wishes if other != wish))

    def with_entry_replaced(self, old: Entry, new: Entry) -> "Build":
        """A history entry takes effect when it is settled, so it moves to the end."""
        if old in self.creation:
            return replace(self, creation=tuple(new if e == old else e for e in self.creation))
        return replace(self, history=(*(e for e in self.history if e != old), new))

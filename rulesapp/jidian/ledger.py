"""A history that grows an entry at a time, with running totals so that a long one stays quick."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from rulesapp.builds import Build, Entry
from rulesapp.jidian.holdings import Holdings
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import Sheet
from rulesapp.jidian.terms import Kind


@dataclass(frozen=True, eq=False)
class _SoFar(Sheet):
    holdings: Holdings

    @cached_property
    def held(self) -> Holdings:
        return self.holdings


class Ledger:
    def __init__(self, book: Rulebook, draft: Build, waived: frozenset[str]) -> None:
        self.book = book
        self.waived = waived
        self.history: list[Entry] = []
        self.requests: list[Entry] = []
        self.reversed: set[UUID] = set()
        self.by_id: dict[UUID | None, Entry] = {}
        # The entries that make `held` what it is, in order.
        self.changes: list[Entry] = []
        self._credit: Counter[tuple[Kind, str]] = Counter()
        self.stand_on(draft)

    def stand_on(self, start: Build) -> None:
        """Take this build's creation as the one that the history follows."""
        self._start = start
        self._created = Holdings.created(self.book, start.creation, self.waived)
        self.held = self._created.after(self.changes)

    @property
    def build(self) -> Build:
        return replace(self._start, history=tuple(self.history))

    @property
    def summary(self) -> Build:
        """The build with its settled history summed up, which is all that a balance needs."""
        sums = (Entry(kind, pool=pool, paid=-xp) for (kind, pool), xp in self._credit.items())
        return replace(self._start, history=(*sums, *self.requests))

    def sheet(self, book: Rulebook) -> Sheet:
        held = self.held if book is self.book else replace(self.held, book=book)
        return _SoFar(book, self.summary, held)

    def add(self, entry: Entry) -> None:
        self.history.append(entry)
        self.by_id[entry.id] = entry
        if entry.reverses:
            self.reversed.add(entry.reverses)
        if entry.waits:
            self.requests.append(entry)
        elif entry.counts:
            account = Kind.AWARD if entry.kind == Kind.AWARD else Kind.CARRY
            self._credit[account, entry.pool] += entry.credit

    def apply(self, change: Entry) -> None:
        self.changes.append(change)
        self.held = self.held.after([change])

    def held_without(self, change: Entry) -> Holdings:
        return self._created.after(entry for entry in self.changes if entry is not change)

    def take_back(self, change: Entry) -> None:
        self.held = self.held_without(change)
        self.changes = [entry for entry in self.changes if entry is not change]

    def standing_after(self, earlier: Entry) -> list[Entry]:
        """The changes and requests that have come since, and have not been taken back."""
        refunds = [e for e in self.history if e.kind == Kind.REFUND and not e.reverses]
        unreversed = [entry for entry in refunds if entry.id not in self.reversed]
        standing = {id(entry) for entry in self.changes + self.requests + unreversed}
        index = next(i for i, entry in enumerate(self.history) if entry is earlier)
        return [entry for entry in self.history[index + 1 :] if id(entry) in standing]

"""A history that grows an entry at a time while it is replayed, in any game.

Whether an entry can be reversed depends on the later ones that are about the same thing. They are
filed by subject, so that finding them takes no longer as the history grows.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from heapq import merge
from itertools import islice, takewhile
from uuid import UUID

from rulesapp.engine.builds import Build, Entry

# One later entry is enough to refuse a reversal, and its message names only a few.
MOST_FOUND = 25


class Ledger(ABC):
    """A game's subclass keeps running totals, so that no step goes through the whole history."""

    def __init__(self, start: Build) -> None:
        self.start = start
        self.history: list[Entry] = []
        self.positions: dict[UUID | None, int] = {}
        self.in_force: set[UUID | None] = set()
        self._by_subject: defaultdict[Hashable, dict[int, Entry]] = defaultdict(dict)

    @property
    def build(self) -> Build:
        return replace(self.start, history=tuple(self.history))

    @property
    @abstractmethod
    def summary(self) -> Build:
        """Return the build with a few entries that sum up its history."""

    @abstractmethod
    def subjects_of(self, entry: Entry) -> Iterable[Hashable]: ...

    def find(self, entry_id: UUID | None) -> Entry | None:
        return self.history[self.positions[entry_id]] if entry_id in self.positions else None

    def add(self, entry: Entry) -> None:
        self.positions[entry.id] = position = len(self.history)
        self.history.append(entry)
        if entry.reverses:
            self.in_force.remove(entry.reverses)
            undone = self.positions[entry.reverses]
            for subject in self.subjects_of(self.history[undone]):
                self._by_subject[subject].pop(undone, None)
        elif entry.counts:
            self.in_force.add(entry.id)
            for subject in self.subjects_of(entry):
                self._by_subject[subject][position] = entry

    def later_than(self, entry: Entry, subjects: Iterable[Hashable]) -> list[Entry]:
        """Return the newest few later entries in force about each subject, oldest first."""
        position = self.positions[entry.id]
        found: dict[int, Entry] = {}
        for subject in subjects:
            newest_first = islice(reversed(self._by_subject[subject].items()), MOST_FOUND)
            found.update(takewhile(lambda filed: filed[0] > position, newest_first))
        return [found[each] for each in sorted(found)]

    def earliest(self, subjects: Iterable[Hashable]) -> list[Entry]:
        """Return the first few entries in force about any of these subjects."""
        filed = merge(*(self._by_subject[subject].items() for subject in subjects))
        return [entry for _, entry in islice(filed, MOST_FOUND)]

"""The entries in force while a history is replayed, in any game.

Whether an entry can be reversed depends on the later ones that are about the same thing. They are
filed by subject, so that finding them takes no longer as the history grows.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from heapq import merge
from itertools import count, islice, takewhile
from uuid import UUID

from rulesapp.builds import Entry

# One later entry is enough to refuse a reversal, and its message names only a few.
MOST_FOUND = 25


class Standing:
    def __init__(self, subjects_of: Callable[[Entry], Iterable[Hashable]]) -> None:
        self._subjects_of = subjects_of
        self._counter = count()
        self._positions: dict[UUID | None, int] = {}
        self._by_subject: defaultdict[Hashable, dict[int, Entry]] = defaultdict(dict)

    def __contains__(self, entry: Entry) -> bool:
        return entry.id in self._positions

    def add(self, entry: Entry) -> None:
        self._positions[entry.id] = position = next(self._counter)
        for subject in self._subjects_of(entry):
            self._by_subject[subject][position] = entry

    def remove(self, entry: Entry) -> None:
        position = self._positions.pop(entry.id)
        for subject in self._subjects_of(entry):
            self._by_subject[subject].pop(position, None)

    def later_than(self, entry: Entry, subjects: Iterable[Hashable]) -> list[Entry]:
        """The latest that came after it about each of these subjects, oldest first."""
        position = self._positions[entry.id]
        found: dict[int, Entry] = {}
        for subject in subjects:
            newest_first = islice(reversed(self._by_subject[subject].items()), MOST_FOUND)
            found.update(takewhile(lambda filed: filed[0] > position, newest_first))
        return [found[each] for each in sorted(found)]

    def earliest(self, subjects: Iterable[Hashable]) -> list[Entry]:
        """The first few about any of these subjects."""
        filed = merge(*(self._by_subject[subject].items() for subject in subjects))
        return [entry for _, entry in islice(filed, MOST_FOUND)]

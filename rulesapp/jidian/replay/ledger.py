"""Ji Dian's running totals, which keep the replay of a long history quick."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rulesapp.engine import ledger
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.refunds import refunded_thing
from rulesapp.jidian.rulebook import Rulebook, Slot
from rulesapp.jidian.sheet.holdings import HELD_KINDS, Holdings
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import Kind

# Every entry that spent XP is filed under this subject.
SPENDING = "spending"


@dataclass(frozen=True, eq=False)
class _RunningSheet(Sheet):
    """It is given what is held, so that it need not go through the history."""

    holdings: Holdings

    @cached_property
    def held(self) -> Holdings:
        return self.holdings


class Ledger(ledger.Ledger):
    def __init__(self, book: Rulebook, draft: Build, waived: frozenset[str]) -> None:
        super().__init__(draft)
        self.book = book
        self.waived = waived
        self.requests: list[Entry] = []
        self._credit_by_account: Counter[tuple[Kind, str]] = Counter()
        # These entries make `held` what it is, in order. Each has the slots that it changed.
        self._changes: dict[Entry, list[Slot]] = {}
        self.restart_from(draft)

    def restart_from(self, start: Build) -> None:
        """Take this build's creation as the one that the history follows."""
        self.start = start
        self.held = self._created = Holdings.created(self.book, start.creation, self.waived)
        # Knowing what each change left in each slot lets one be taken back by itself.
        self._left_in: defaultdict[Slot, dict[Entry, Entry | None]] = defaultdict(dict)
        for change in list(self._changes):
            self.apply(change)

    @property
    def summary(self) -> Build:
        """The build with its settled history summed up, which is all that a balance needs."""
        sums = (
            Entry(kind, pool=pool, paid=-xp) for (kind, pool), xp in self._credit_by_account.items()
        )
        return replace(self.start, history=(*sums, *self.requests))

    def sheet(self, book: Rulebook) -> Sheet:
        held = self.held if book is self.book else replace(self.held, book=book)
        return _RunningSheet(book, self.summary, held)

    def add(self, entry: Entry) -> None:
        super().add(entry)
        if entry.waits:
            self.requests.append(entry)
        elif entry.counts:
            account = Kind.AWARD if entry.kind == Kind.AWARD else Kind.CARRY
            self._credit_by_account[account, entry.pool] += entry.credit

    def apply(self, change: Entry) -> None:
        before, self.held = self.held.entries, self.held.after([change])
        after = self.held.entries
        slots = [slot for slot in before | after if before.get(slot) is not after.get(slot)]
        self._changes[change] = slots
        for slot in slots:
            self._left_in[slot][change] = after.get(slot)

    def held_without(self, change: Entry) -> Holdings:
        entries = dict(self.held.entries)
        for slot in self._changes[change]:
            others = (left for by, left in reversed(self._left_in[slot].items()) if by != change)
            if remaining := next(others, self._created.entries.get(slot)):
                entries[slot] = remaining
            else:
                entries.pop(slot, None)
        return replace(self.held, entries=entries)

    def take_back(self, change: Entry) -> None:
        self.held = self.held_without(change)
        for slot in self._changes.pop(change):
            del self._left_in[slot][change]

    def possible_dependents(self, earlier: Entry) -> list[Entry]:
        """Later entries in force that are about the same thing, or that spent what it gave."""
        if earlier.kind not in HELD_KINDS:
            return self.later_than(earlier, [SPENDING])
        return self.later_than(
            earlier, [*self._slots_and_family(earlier), _subject_without_detail(earlier)]
        )

    def subjects_of(self, entry: Entry) -> Iterator[Hashable]:
        if entry.kind == Kind.REFUND:
            thing = refunded_thing(entry)
            yield (
                self.book.slot(thing)
                if thing.kind == Kind.SKILL
                else _subject_without_detail(thing)
            )
        elif entry.kind in HELD_KINDS:
            yield from self._slots_and_family(entry)
            if entry.replaces and entry.replaces != entry.key:
                yield _subject_without_detail(Entry(entry.kind, entry.replaces))
            if entry.credit < 0:
                yield SPENDING

    def _slots_and_family(self, change: Entry) -> set[Hashable]:
        family = self.book.family(change)
        slots: set[Hashable] = {self.book.slot(change), self.book.former_slot(change)}
        return slots | {("family", family)} if family else slots


def _subject_without_detail(entry: Entry) -> Hashable:
    """The subject for an entry that is about a thing whatever its detail."""
    return entry.kind, entry.key

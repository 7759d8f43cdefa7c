"""The percentile game's running totals, which keep the replay of a long history quick."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from rulesapp.engine import ledger, undoing
from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.percentile.play.checks import outcome_of
from rulesapp.percentile.purchases import reversals
from rulesapp.percentile.sheet.sheet import RunningSheet, Sheet
from rulesapp.percentile.sheet.tally import Tally, day_of
from rulesapp.percentile.terms import Kind, Pool, SkillRef


class Ledger(ledger.Ledger):
    def __init__(self, start: Sheet) -> None:
        self.created = Sheet(start.book, replace(start.build, history=()))
        super().__init__(self.created.build)
        self.tally = self.created.tally.after(())
        self.waived: set[str] = set()
        # This is the history less what the player has undone. Only its last entry can be undone.
        self._not_undone: list[Entry] = []
        self._opening_pool = 0
        for entry in start.build.history:
            self.add(entry)

    @property
    def summary(self) -> Build:
        return self.start.then(Entry(Kind.AWARD, pool=Pool.OPENING, paid=-self._opening_pool))

    def sheet(self, history: Sequence[Entry] = ()) -> RunningSheet:
        """The numbers as they are until the next `add`. It lists only the history given here."""
        build = self.summary.then(*history)
        return RunningSheet(self.created.book, build, self.created, self.tally, self.waived)

    def entries_to_undo(self, target: Entry) -> tuple[Entry, ...]:
        sheet = self.sheet(self._not_undone[-2:])
        if reversals.undoable_entry(sheet.build) != target:
            raise undoing.not_latest_refusal()
        after = reversals.reverse_entry(sheet, target, source=Source.CHOSEN)
        return after.added_since(sheet.build)

    def entries_to_reverse(
        self, target: Entry, *, free_dice: bool, settles_day: bool
    ) -> tuple[Entry, ...]:
        """The engine is shown only the entries that bear on the target, to keep this quick."""
        if target.id not in self.in_force:
            raise undoing.not_in_force_refusal()
        start = self.positions[target.id]
        shown = self.history[start : start + (2 if target.kind in reversals.FIRST_HALVES else 1)]
        ref = SkillRef.of(shown[-1])
        shown += self.later_than(shown[-1], [ref, shown[-1].pool])
        totals = self.tally
        if settles_day:
            days = totals.same_as(day := day_of(target))
            for earned in (True, False):
                shown += self.earliest((ref, each, earned) for each in days)
            # Settling a day copies the totals, so it is given only those of this skill and day.
            paid = Counter({(ref, each): totals.paid_days[ref, each] for each in days})
            totals = Tally({ref: totals.record(ref)}, paid_days=paid, same_days={day: days})
        in_order = sorted(set(shown), key=lambda entry: self.positions[entry.id])
        sheet = replace(self.sheet(in_order), totals=totals)
        after = reversals.reverse_entry(sheet, target, free_dice=free_dice, settles_day=settles_day)
        return after.added_since(sheet.build)

    def add(self, entry: Entry) -> None:
        super().add(entry)
        self.tally.count([entry])
        if entry.reverses and entry.source == Source.CHOSEN:
            self._not_undone.pop()
        else:
            self._not_undone.append(entry)
        if entry.kind == Kind.WAIVER:
            (self.waived.add if entry.level else self.waived.discard)(entry.detail)
        if entry.pool == Pool.OPENING:
            self._opening_pool += entry.credit

    def subjects_of(self, entry: Entry) -> Iterator[Hashable]:
        """What bears on a reversal: a skill's raises, a pool's spending and a day's successes."""
        if entry.kind == Kind.DAY_XP or (entry.kind == Kind.CHECK and outcome_of(entry).succeeds):
            yield SkillRef.of(entry), day_of(entry), bool(entry.credit)
        if entry.kind in (Kind.RAISE, Kind.REFUND):
            yield SkillRef.of(entry)
        if entry.credit < 0:
            yield entry.pool

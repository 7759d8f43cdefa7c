"""Running totals over a character's entries. A reversal is the same entry, counted backwards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulesapp.engine.builds import Entry
from rulesapp.engine.days import Day
from rulesapp.percentile.result_types import DayResult, DaysUsedResult, RaiseResult, SameDayResult
from rulesapp.percentile.sheet.origins import PricedRaise
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.terms import Kind, Pool, SkillRef

# A roll is kept by the skill, the number of its raise, and the dice, such as "3D4".
RollKey = tuple[SkillRef, int, str]
DayKey = tuple[SkillRef, Day]


def roll_key(entry: Entry) -> RollKey:
    return SkillRef.of(entry), entry.level, RaiseResult.of(entry).die


def day_of(entry: Entry) -> Day:
    result = DayResult.of(entry)
    return Day(result.day, result.calendar)


def day_left(same_day: Entry) -> Day:
    result = SameDayResult.of(same_day)
    return Day(result.was_day, result.was_calendar)


def days_of(days_used: Entry) -> list[Day]:
    result = DaysUsedResult.of(days_used)
    return [Day(number, result.calendar) for number in result.days]


@dataclass(frozen=True, slots=True)
class Record:
    # This keeps the spelling that it was first given.
    ref: SkillRef
    native: bool = False
    raises: int = 0
    gained_at_creation: int = 0
    gained_in_play: int = 0
    offset: int = 0
    xp: Purse = field(default_factory=Purse)
    # This counts the entries in force that are about the skill.
    entries: int = 0


@dataclass(slots=True)
class Tally:
    records: dict[SkillRef, Record] = field(default_factory=dict)
    bonus: int = 0
    # These were rolled for raises that were taken back, and stand if the raise is made again.
    kept: dict[RollKey, tuple[int, ...]] = field(default_factory=dict)
    paid_days: Counter[DayKey] = field(default_factory=Counter)
    # A day on which the character changed calendars maps to that day in each of them.
    same_days: dict[Day, frozenset[Day]] = field(default_factory=dict)

    @classmethod
    def at_creation(
        cls, creation: Sequence[Entry], raises: Mapping[SkillRef, Sequence[PricedRaise]]
    ) -> "Tally":
        tally = cls()
        for entry in creation:
            if entry.kind == Kind.NATIVE:
                ref = SkillRef.of(entry)
                tally.records[ref] = Record(ref, native=True, entries=1)
            elif entry.kind == Kind.RAISE and entry.dice and not entry.counts:
                tally.kept[roll_key(entry)] = entry.dice
        for ref, made in raises.items():
            gained = sum(each.gain for each in made)
            tally.records[ref] = replace(
                tally.record(ref), raises=len(made), gained_at_creation=gained, entries=len(made)
            )
        for entry in creation:
            if entry.kind == Kind.OFFSET:
                old = tally.record(SkillRef.of(entry))
                tally.records[old.ref] = replace(old, offset=entry.level, entries=old.entries + 1)
            elif entry.kind == Kind.HELD_XP:
                tally._count_for_skill(entry, 1)
        return tally

    def record(self, ref: SkillRef) -> Record:
        found = self.records.get(ref)
        return found if found and found.entries else Record(ref)

    @property
    def held(self) -> list[SkillRef]:
        """List the skills, weapons and languages that any entry in force is about."""
        return [record.ref for record in self.records.values() if record.entries]

    def same_as(self, day: Day) -> frozenset[Day]:
        return self.same_days.get(day) or frozenset([day])

    def times_earned(self, ref: SkillRef, day: Day) -> int:
        """Count the times that the skill has earned xp on that day."""
        return sum(self.paid_days[ref, each] for each in self.same_as(day))

    def after(self, history: Iterable[Entry]) -> "Tally":
        copies = self.kept.copy(), self.paid_days.copy(), self.same_days.copy()
        tally = Tally(self.records.copy(), self.bonus, *copies)
        tally.count(history)
        return tally

    def count(self, history: Iterable[Entry]) -> None:
        """This changes the tally in place, while `after` returns a new one."""
        for entry in history:
            if entry.pool == Pool.BONUS:
                self.bonus += entry.credit
            elif entry.kind == Kind.SAME_DAY:
                days = self.same_as(day_left(entry)) | self.same_as(day_of(entry))
                self.same_days |= dict.fromkeys(days, days)
            elif entry.kind == Kind.DAYS_USED:
                self.paid_days.update((SkillRef.of(entry), day) for day in days_of(entry))
            elif entry.pool != Pool.OPENING and entry.kind != Kind.WAIVER:
                self._count_for_skill(entry, -1 if entry.reverses else 1)

    def _count_for_skill(self, entry: Entry, sign: int) -> None:
        old = self.record(SkillRef.of(entry))
        raises, gained = old.raises, old.gained_in_play
        if entry.kind == Kind.RAISE:
            result = RaiseResult.of(entry)
            raises, gained = raises + sign, gained + sign * result.gain
            if entry.reverses:
                self.kept[roll_key(entry)] = () if result.freed else entry.dice
        elif entry.kind in (Kind.CHECK, Kind.DAY_XP) and entry.credit:
            self.paid_days[old.ref, day_of(entry)] += sign
        # Every page counts every check, and `replace` would take most of that time.
        self.records[old.ref] = Record(
            ref=old.ref,
            native=old.native,
            raises=raises,
            gained_at_creation=old.gained_at_creation,
            gained_in_play=gained,
            offset=old.offset,
            xp=old.xp + Purse.moved_by(entry),
            entries=old.entries + sign,
        )

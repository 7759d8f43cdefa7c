"""What each kind of entry records in `Entry.result`.

These are stored as JSON, so renaming or removing a field takes a data migration.
"""

from dataclasses import replace
from typing import Self

from pydantic.dataclasses import dataclass

from rulesapp.engine.builds import CarriedOver, Entry, Result
from rulesapp.percentile.terms import Difficulty, Kind, Outcome, Regime


@dataclass(frozen=True, kw_only=True)
class XpResult(Result):
    """It records how much of the xp that an entry moved was training xp, and how much bonus xp."""

    training: int = 0
    bonus: int = 0

    @classmethod
    def of(cls, entry: Entry) -> Self:
        result = entry.result or cls()
        assert isinstance(result, cls), entry
        return result


@dataclass(frozen=True, kw_only=True)
class RaiseResult(XpResult):
    # The raise was rolled on these dice, such as "3D4".
    die: str = ""
    # These two are recorded with the price, so a draft's raise has neither.
    gain: int = 0
    to: int = 0
    # Staff set this on a reversal to let the raise be rolled again.
    freed: bool = False


@dataclass(frozen=True, kw_only=True)
class TrainingResult(XpResult):
    regime: Regime
    chance: int


@dataclass(frozen=True, kw_only=True)
class DayResult(XpResult):
    day: int
    calendar: str = ""


@dataclass(frozen=True, kw_only=True)
class CheckResult(DayResult):
    outcome: Outcome
    # This was the unmodified skill at the time.
    skill: int
    chance: int
    difficulty: Difficulty
    way: str = ""
    zero_g: Difficulty | None = None


@dataclass(frozen=True, kw_only=True)
class SameDayResult(DayResult):
    was_day: int
    was_calendar: str = ""


@dataclass(frozen=True, kw_only=True)
class DaysUsedResult(XpResult):
    days: tuple[int, ...]
    calendar: str = ""


RESULT_TYPES: dict[str, type[Result]] = {
    Kind.AWARD: CarriedOver,
    Kind.RAISE: RaiseResult,
    Kind.TRAINING: TrainingResult,
    Kind.CHECK: CheckResult,
    Kind.DAY_XP: DayResult,
    Kind.SAME_DAY: SameDayResult,
    Kind.DAYS_USED: DaysUsedResult,
    Kind.ALLOTTED: XpResult,
    Kind.CONVERT: XpResult,
    Kind.CONVERTED: XpResult,
}


def with_die(entry: Entry, die: str) -> Entry:
    """A raise that is not yet paid for records only its die, and that only if it was rolled."""
    return replace(entry, result=RaiseResult(die=die) if die and entry.dice else None)


def with_gain(entry: Entry, *, die: str, gain: int, to: int) -> Entry:
    return replace(entry, result=RaiseResult(die=die if entry.dice else "", gain=gain, to=to))

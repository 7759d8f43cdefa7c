"""A skill earns 1 xp a day, wherever the character goes and whichever check earns it."""

from collections import defaultdict
from collections.abc import Iterable

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play.checks import LAST_DAY, earned_on, latest_day, outcome_of
from rulesapp.percentile.result_types import DayResult, DaysUsedResult, SameDayResult
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet, check_in_play
from rulesapp.percentile.sheet.tally import day_of
from rulesapp.percentile.terms import Kind, Outcome, SkillRef

# No character passes through this many in a day. The limit keeps a made-up file quick to read.
MOST_CALENDARS_A_DAY = 100


def carry_into_campaign(sheet: Sheet, own: int | None, arrived: Day) -> Build:
    return _carry_day(sheet, Day(own) if own else latest_day(sheet.build), arrived)


def carry_out_of_campaign(sheet: Sheet, own: int | None, left: Day) -> tuple[Build, int]:
    """It keeps the campaign's count of days, unless its own calendar has already passed that."""
    if known := [day.number for day in sheet.tally.same_as(left) if not day.calendar]:
        return sheet.build, max(known)
    dated = (e for e in sheet.build.history if e.kind in (Kind.CHECK, Kind.SAME_DAY))
    used = (day.number for day in map(day_of, dated) if not day.calendar)
    number = min(max(left.number, own or 0, max(used, default=0) + 1), LAST_DAY)
    return _carry_day(sheet, left, Day(number)), number


def _carry_day(sheet: Sheet, left: Day, arrived: Day) -> Build:
    """A calendar that knows the day already is the judge of whether that day is over."""
    is_known = any(day.calendar == arrived.calendar for day in sheet.tally.same_as(left))
    if is_known or not any(earned_on(sheet, ref, left) for ref, _ in sheet.tally.paid_days):
        return sheet.build
    return same_day(sheet, left, arrived)


def same_day(sheet: Sheet, left: Day, arrived: Day) -> Build:
    check_in_play(sheet)
    if len(sheet.tally.same_as(left) | sheet.tally.same_as(arrived)) > MOST_CALENDARS_A_DAY:
        return sheet.build
    result = SameDayResult(
        day=arrived.number,
        calendar=arrived.calendar,
        was_day=left.number,
        was_calendar=left.calendar,
    )
    return sheet.build.then(Entry(Kind.SAME_DAY, paid=0, result=result))


def carry_to_rebuild(new: Sheet, old: Sheet, calendar: str) -> Build:
    numbers = defaultdict[SkillRef, set[int]](set)
    for ref, paid in +old.tally.paid_days:
        if ref.key in new.book.catalogue.skills:
            numbers[ref] |= {d.number for d in old.tally.same_as(paid) if d.calendar == calendar}
    return new.build.then(*(days_used(ref, n, calendar) for ref, n in numbers.items() if n))


def days_used(ref: SkillRef, numbers: Iterable[int], calendar: str) -> Entry:
    result = DaysUsedResult(days=tuple(sorted(numbers)), calendar=calendar)
    return Entry(Kind.DAYS_USED, ref.key, ref.detail, paid=0, result=result)


def day_xp(sheet: Sheet, ref: SkillRef, day: Day) -> Entry:
    """Make the entry that gives the day's xp to a success which earned none when it was rolled."""
    check_in_play(sheet)
    line = sheet.line(ref)
    if line.skill.knowledge:
        raise Refused("level-range", f"{line.name} is a knowledge skill, and earns no such xp.")
    result = DayResult(day=day.number, calendar=day.calendar)
    entry = Entry(Kind.DAY_XP, line.ref.key, line.ref.detail, result=result)
    return Purse(experience=1).gained_by(entry)


def day_xp_changes_without(sheet: Sheet, check: Entry) -> tuple[Entry | None, Entry | None]:
    """Return the day's xp that falls due if this check is reversed, and that which lapses."""
    ref, day = SkillRef.of(check), day_of(check)
    skill = sheet.book.catalogue.skills.get(ref.key)
    if skill is None or skill.knowledge or not outcome_of(check).succeeds:
        return None, None
    rest = [entry for entry in _checks_and_xp_on(sheet, ref, day) if entry != check]
    checks = [entry for entry in rest if entry.kind == Kind.CHECK]
    successes = [entry for entry in checks if outcome_of(entry).succeeds]
    passed_on = next((entry for entry in rest if entry.kind == Kind.DAY_XP), None)
    # A perfect takes the place of the day's xp only if it is the day's first success.
    if not successes or outcome_of(successes[0]) == Outcome.PERFECT:
        return None, passed_on
    perfects = sum(outcome_of(entry) == Outcome.PERFECT for entry in successes if entry.credit)
    if sheet.tally.times_earned(ref, day) - bool(check.credit) > perfects:
        return None, None
    return day_xp(sheet, ref, day), None


def _checks_and_xp_on(sheet: Sheet, ref: SkillRef, day: Day) -> list[Entry]:
    days, kinds = sheet.tally.same_as(day), (Kind.CHECK, Kind.DAY_XP)
    about_it = (e for e in sheet.build.standing if e.kind in kinds and e.key == ref.key)
    return [e for e in about_it if SkillRef.of(e) == ref and day_of(e) in days]

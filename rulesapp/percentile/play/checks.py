"""Recording checks, and the xp that they earn.

A check that the GM rolls unseen is kept beside the player's build and never inside it, so nothing
that is worked out for the player can depend on it. It earns its xp when it is revealed.
"""

from collections.abc import Sequence
from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.days import Day
from rulesapp.percentile.play.attempts import Attempt
from rulesapp.percentile.result_types import CheckResult
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet, check_in_play
from rulesapp.percentile.sheet.tally import day_of
from rulesapp.percentile.terms import Kind, Outcome, SkillRef

FIRST_DAY, LAST_DAY = 1, 99_999


def record_check(sheet: Sheet, attempt: Attempt, dice: Sequence[int], day: Day) -> Build:
    return sheet.build.then(open_check(sheet, attempt, dice, day))


def open_check(sheet: Sheet, attempt: Attempt, dice: Sequence[int], day: Day) -> Entry:
    return with_xp_earned(sheet, _check_entry(sheet, attempt, dice, day))


def unseen_check(sheet: Sheet, attempt: Attempt, dice: Sequence[int], day: Day) -> Entry:
    return replace(_check_entry(sheet, attempt, dice, day), source=Source.SECRET)


def reveal_check(sheet: Sheet, unseen: Entry) -> Build:
    check_in_play(sheet)
    if unseen.id and any(entry.id == unseen.id for entry in sheet.build.history):
        return sheet.build
    return sheet.build.then(with_xp_earned(sheet, unseen))


def outcome_of(entry: Entry) -> Outcome:
    return CheckResult.of(entry).outcome


def earned_on(sheet: Sheet, ref: SkillRef, day: Day) -> bool:
    """Say whether the skill has had that day's xp."""
    return sheet.tally.times_earned(ref, day) > 0


def latest_day(build: Build) -> Day:
    """Return the furthest day with a check in the last check's calendar, or else the first day."""
    days = [day_of(e) for e in build.history if e.kind == Kind.CHECK and not e.reverses]
    return max((day for day in days if day.calendar == days[-1].calendar), default=Day(FIRST_DAY))


def _check_entry(sheet: Sheet, attempt: Attempt, dice: Sequence[int], day: Day) -> Entry:
    check_in_play(sheet)
    ref = attempt.ref
    result = CheckResult(
        outcome=attempt.outcome(dice),
        skill=attempt.skill.value,
        chance=attempt.chance,
        difficulty=attempt.difficulty,
        way=attempt.way,
        zero_g=attempt.zero_g,
        day=day.number,
        calendar=day.calendar,
    )
    return Entry(
        Kind.CHECK, ref.key, ref.detail, pool=ref.pool, paid=0, dice=tuple(dice), result=result
    )


def with_xp_earned(sheet: Sheet, entry: Entry) -> Entry:
    outcome = outcome_of(entry)
    if not outcome.succeeds or sheet.book.skill(SkillRef.of(entry)).knowledge:
        return entry
    if outcome == Outcome.PERFECT:
        return Purse(experience=entry.dice[-1] + 1).gained_by(entry)
    has_earned = earned_on(sheet, SkillRef.of(entry), day_of(entry))
    return entry if has_earned else Purse(experience=1).gained_by(entry)

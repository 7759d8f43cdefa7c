"""Recorded results that other rules would not have given."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulesapp.engine.builds import Entry
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.play.checks import outcome_of, record_check
from rulesapp.percentile.play.training import plan_course, xp_from
from rulesapp.percentile.replay.ledger import Ledger
from rulesapp.percentile.result_types import CheckResult, RaiseResult, TrainingResult
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.origins import Bought
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.sheet.tally import day_of
from rulesapp.percentile.terms import Kind, Outcome, SkillRef
from rulesapp.percentile.wording import entry_title

SkillAndDay = tuple[SkillRef, frozenset[Day]]


def gain_differences(book: Rulebook, raises: Iterable[Bought]) -> Iterator[str]:
    """A roll may rightly gain less than it shows, where training xp paid for it."""
    for each in raises:
        result = RaiseResult.of(each.entry)
        gain = result.gain
        if not each.problem and (gain > each.gain or (gain < each.gain and not result.training)):
            yield f"{entry_title(book, each.entry)} gained {gain}, and would gain {each.gain} here."


def earning_differences(sheet: Sheet) -> Iterator[str]:
    """Each check or training whose dice would earn other xp, at the point where it was made."""
    book, standing = sheet.book, {entry.id for entry in sheet.build.standing}
    ledger = Ledger(evaluate(book, replace(sheet.build, history=())))
    for entry in sheet.build.history:
        is_rolled = entry.kind in (Kind.CHECK, Kind.TRAINING) and entry.key in book.catalogue.skills
        here = (
            _xp_it_would_earn(ledger.sheet(), entry)
            if is_rolled and entry.id in standing
            else entry.credit
        )
        if here != entry.credit:
            day = f" on day {day_of(entry).number}" if entry.kind == Kind.CHECK else ""
            would = "would fall otherwise" if here is None else f"would earn {here} xp"
            yield f"{entry_title(book, entry)}{day} earned {entry.credit} xp, and {would} here."
        ledger.add(entry)
    yield from _unearned_days(sheet)


def _unearned_days(sheet: Sheet) -> Iterator[str]:
    """Each day's xp that was passed on to a later success, with no such success to earn it."""
    unpaid, paid = set[SkillAndDay](), set[SkillAndDay]()
    for entry in sheet.build.standing:
        if entry.kind == Kind.CHECK and outcome_of(entry) in (Outcome.SUCCESS, Outcome.SPECIAL):
            (paid if entry.credit else unpaid).add(_skill_and_day(sheet, entry))
    unpaid -= paid
    for entry in sheet.build.standing:
        if entry.kind == Kind.DAY_XP:
            if (key := _skill_and_day(sheet, entry)) not in unpaid:
                yield (
                    f"No check earns {entry_title(sheet.book, entry)} "
                    f"on day {day_of(entry).number}."
                )
            unpaid.discard(key)


def _skill_and_day(sheet: Sheet, entry: Entry) -> SkillAndDay:
    return SkillRef.of(entry), sheet.tally.same_as(day_of(entry))


def _xp_it_would_earn(sheet: Sheet, entry: Entry) -> int | None:
    ref = SkillRef.of(entry)
    try:
        if entry.kind == Kind.TRAINING:
            chance = plan_course(sheet, ref, TrainingResult.of(entry).regime).chance
            return xp_from(entry.dice, chance)
        if sheet.book.skill(ref).knowledge:
            return 0
        result = CheckResult.of(entry)
        # The entry names the skill that was checked, which for upkeep may stand in for a weapon.
        way = result.way if any(chance.way == result.way for chance in sheet.chances(ref)) else ""
        tried = prepare_attempt(sheet, ref, result.difficulty, way=way, zero_g=bool(result.zero_g))
        return record_check(sheet, tried, entry.dice, day_of(entry)).history[-1].credit
    except Refused:
        return None

"""How a stored character fares under other rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.carried import shortfall_problems
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Problem, Refused
from rulesapp.engine.waivers import without_waivers
from rulesapp.percentile.carried import least_xp, offset_problems
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.play.checks import outcome_of, record_check
from rulesapp.percentile.play.training import plan_course, xp_from
from rulesapp.percentile.purchases.creation import as_draft
from rulesapp.percentile.replay.ledger import Ledger
from rulesapp.percentile.result_types import CheckResult, RaiseResult, TrainingResult
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import origins
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.sheet.tally import day_of
from rulesapp.percentile.terms import Kind, Outcome, SkillRef
from rulesapp.percentile.wording import entry_title

SkillAndDay = tuple[SkillRef, frozenset[Day]]


def problems_under(build: Build, book: Rulebook) -> list[Problem]:
    """Creation is priced afresh, and every rolled raise must suit its band.

    Checks and training stand as they fell, and the history keeps its prices: see
    `price_differences` for those.
    """
    sheet = evaluate(book, without_waivers(build))
    found = [problem for problem in sheet.notices + sheet.problems if problem.code == "unknown"]
    found += evaluate(book, as_draft(book, build)).problems
    found += [each.problem for each in _raises_in_play(sheet) if each.problem]
    if build.carried_over:
        found += [*offset_problems(sheet), *shortfall_problems(build, least_xp(sheet), "xp")]
    first_by_fault: dict[tuple[str, object], Problem] = {}
    for problem in found:
        first_by_fault.setdefault(problem.fault, problem)
    return list(first_by_fault.values())


def price_differences(build: Build, book: Rulebook) -> list[str]:
    """Each recorded price or result that is not what this rulebook would give."""
    sheet = evaluate(book, build)
    created = [
        origins.judged_raise(book, each.entry, each.before)
        for made in sheet.bought.values()
        for each in made
        # The raises of a carried character were worked out from its values, and never made.
        if not build.carried_over
    ]
    raises = [each for each in (*created, *_raises_in_play(sheet)) if each.entry.paid is not None]
    prices = [
        f"{entry_title(book, each.entry)} cost {each.entry.paid} xp, and is {each.price} xp here."
        for each in raises
        if each.price and each.entry.paid != each.price
    ]
    return [
        *prices,
        *_gain_differences(book, raises),
        *_xp_differences(sheet),
        *_unearned_days(sheet),
    ]


def _raises_in_play(sheet: Sheet) -> Iterator[origins.PricedRaise]:
    """Each is judged under the sheet's rules, from the value that the recorded gains led to."""
    created = evaluate(sheet.book, replace(sheet.build, history=()))
    values: dict[SkillRef, int] = {}
    for entry in origins.choices_of_kind(sheet.book, sheet.build.standing, Kind.RAISE):
        ref = SkillRef.of(entry)
        before = values.get(ref, created.line(ref).value.value)
        yield origins.judged_raise(sheet.book, entry, before)
        values[ref] = before + RaiseResult.of(entry).gain


def _gain_differences(book: Rulebook, raises: Iterable[origins.PricedRaise]) -> Iterator[str]:
    """A roll may rightly gain less than it shows, where training xp paid for it."""
    for each in raises:
        result = RaiseResult.of(each.entry)
        gain = result.gain
        if not each.problem and (gain > each.gain or (gain < each.gain and not result.training)):
            yield f"{entry_title(book, each.entry)} gained {gain}, and would gain {each.gain} here."


def _xp_differences(sheet: Sheet) -> Iterator[str]:
    """Each check or training whose dice would earn other xp, at the point where it was made."""
    book, standing = sheet.book, {entry.id for entry in sheet.build.standing}
    ledger = Ledger(evaluate(book, replace(sheet.build, history=())))
    for entry in sheet.build.history:
        is_rolled = entry.kind in (Kind.CHECK, Kind.TRAINING) and entry.key in book.catalogue.skills
        if is_rolled and entry.id in standing:
            here = _xp_it_would_earn(ledger.sheet(), entry)
            if here != entry.credit:
                day = f" on day {day_of(entry).number}" if entry.kind == Kind.CHECK else ""
                would = "would fall otherwise" if here is None else f"would earn {here} xp"
                yield f"{entry_title(book, entry)}{day} earned {entry.credit} xp, and {would} here."
        ledger.add(entry)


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
                title = entry_title(sheet.book, entry)
                yield f"No check earns {title} on day {day_of(entry).number}."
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

"""How a stored character fares under other rules."""

from collections.abc import Iterator
from dataclasses import replace

from rulesapp.engine.builds import Build
from rulesapp.engine.problems import Problem
from rulesapp.engine.waivers import without_waivers
from rulesapp.percentile.purchases.creation import as_draft
from rulesapp.percentile.replay import results
from rulesapp.percentile.result_types import RaiseResult
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import origins
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.terms import Kind, SkillRef
from rulesapp.percentile.wording import entry_title


def problems_under(build: Build, book: Rulebook) -> list[Problem]:
    """How a stored character fares under another rulebook.

    Creation is priced afresh, and every rolled raise must suit its band. Checks and training stand
    as they fell, and the history keeps its prices: see `price_differences` for those.
    """
    sheet = evaluate(book, without_waivers(build))
    found = [problem for problem in sheet.notices + sheet.problems if problem.code == "unknown"]
    found += evaluate(book, as_draft(book, build)).problems
    found += [each.problem for each in _raises_in_play(sheet) if each.problem]
    # The first of each fault, in order.
    first: dict[tuple[str, object], Problem] = {}
    for problem in found:
        first.setdefault(problem.fault, problem)
    return list(first.values())


def price_differences(build: Build, book: Rulebook) -> list[str]:
    """Each recorded price or result that is not what this rulebook would give."""
    sheet = evaluate(book, build)
    created = [
        origins.judged_raise(book, each.entry, each.before)
        for made in sheet.bought.values()
        for each in made
    ]
    raises = [each for each in (*created, *_raises_in_play(sheet)) if each.entry.paid is not None]
    prices = [
        f"{entry_title(book, each.entry)} cost {each.entry.paid} xp, and is {each.price} xp here."
        for each in raises
        if each.price and each.entry.paid != each.price
    ]
    return [*prices, *results.gain_differences(book, raises), *results.earning_differences(sheet)]


def _raises_in_play(sheet: Sheet) -> Iterator[origins.Bought]:
    """Each judged from where the recorded gains before it lead, under the sheet's rules."""
    created = evaluate(sheet.book, replace(sheet.build, history=()))
    values: dict[SkillRef, int] = {}
    for entry in origins.choices_of_kind(sheet.book, sheet.build.standing, Kind.RAISE):
        ref = SkillRef.of(entry)
        before = values.get(ref, created.line(ref).value.value)
        yield origins.judged_raise(sheet.book, entry, before)
        values[ref] = before + RaiseResult.of(entry).gain

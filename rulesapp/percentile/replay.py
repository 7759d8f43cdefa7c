"""Judging a character that comes from elsewhere: a file, or another campaign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rulesapp.builds import Build, Entry
from rulesapp.percentile import origins, results
from rulesapp.percentile.creation import as_draft
from rulesapp.percentile.result_types import (
    RaiseResult,
    with_die,
)
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import Sheet, evaluate
from rulesapp.percentile.terms import ATTRIBUTES, TOP_PERCENT, Kind, SkillRef
from rulesapp.percentile.wording import title
from rulesapp.problems import Problem, Refused
from rulesapp.waivers import without_waivers

# Every raise gains at least 1, so this many are past the top of any skill.
TOO_MANY_RAISES = TOP_PERCENT + 1

# One raise: its total, its faces, or None for the expected value.
Roll = int | Sequence[int] | None


def typed_draft(
    book: Rulebook,
    attributes: Mapping[str, int],
    native_languages: Iterable[str] = (),
    skills: Mapping[SkillRef, int | Sequence[Roll]] | None = None,
) -> Build:
    """A draft as a file gives it, unjudged: its sheet lists what is wrong with it."""
    catalogue = book.catalogue
    natives = dict.fromkeys(catalogue.ref(catalogue.language.key, n) for n in native_languages)
    entries = [Entry(Kind.ATTRIBUTE, name, level=attributes[name]) for name in ATTRIBUTES]
    entries += [Entry(Kind.NATIVE, ref.key, ref.detail) for ref in natives]
    for ref, raises in (skills or {}).items():
        entries += _typed_raises(book, ref, raises)
    draft = evaluate(book, Build(tuple(entries)))
    dice = {each.entry: each.die for made in draft.bought.values() for each in made}
    return Build(tuple(with_die(e, dice[e]) if e.dice else e for e in entries))


def _typed_raises(book: Rulebook, ref: SkillRef, raises: int | Sequence[Roll]) -> Iterator[Entry]:
    if isinstance(raises, int):
        if raises < 0:
            raise Refused("level-range", f"{book.catalogue.name(ref)} can't have {raises} raises.")
        raises = [None] * min(raises, TOO_MANY_RAISES)
    for number, roll in enumerate(raises[:TOO_MANY_RAISES], 1):
        dice = (roll,) if isinstance(roll, int) else tuple(roll or ())
        yield Entry(Kind.RAISE, ref.key, ref.detail, number, dice=dice)


def recheck(build: Build, book: Rulebook) -> list[Problem]:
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
        origins.judged(book, each.entry, each.before)
        for made in sheet.bought.values()
        for each in made
    ]
    raises = [each for each in (*created, *_raises_in_play(sheet)) if each.entry.paid is not None]
    prices = [
        f"{title(book, each.entry)} cost {each.entry.paid} xp, and is {each.price} xp here."
        for each in raises
        if each.price and each.entry.paid != each.price
    ]
    return [*prices, *results.gains(book, raises), *results.earnings(sheet)]


def _raises_in_play(sheet: Sheet) -> Iterator[origins.Bought]:
    """Each judged from where the recorded gains before it lead, under the sheet's rules."""
    created = evaluate(sheet.book, replace(sheet.build, history=()))
    values: dict[SkillRef, int] = {}
    for entry in origins.chosen(sheet.book, sheet.build.standing, Kind.RAISE):
        ref = SkillRef.of(entry)
        before = values.get(ref, created.line(ref).value.value)
        yield origins.judged(sheet.book, entry, before)
        values[ref] = before + RaiseResult.of(entry).gain

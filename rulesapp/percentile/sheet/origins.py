"""What the choices of creation come to. A draft's raises follow its attributes and the rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Problem
from rulesapp.percentile.result_types import RaiseResult
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import Kind, SkillRef


@dataclass(frozen=True, slots=True)
class PricedRaise:
    """This is a raise with its price and gain. One with a problem gains nothing until mended."""

    entry: Entry
    before: int
    gain: int
    price: int
    # These are the dice of its band, such as "3D4". A knowledge skill has none.
    die: str = ""
    problem: Problem | None = None

    @property
    def after(self) -> int:
        return self.before + self.gain


def choices_of_kind(book: Rulebook, creation: Sequence[Entry], kind: Kind) -> list[Entry]:
    return [e for e in creation if e.kind == kind and e.counts and e.key in book.catalogue.skills]


def raises_by_skill(
    book: Rulebook, creation: Sequence[Entry], attributes: Mapping[str, int]
) -> dict[SkillRef, list[PricedRaise]]:
    natives = set(map(SkillRef.of, choices_of_kind(book, creation, Kind.NATIVE)))
    found: dict[SkillRef, list[PricedRaise]] = {}
    for entry in sorted(choices_of_kind(book, creation, Kind.RAISE), key=lambda entry: entry.level):
        ref = SkillRef.of(entry)
        earlier = found.setdefault(ref, [])
        base = book.base(ref, attributes, native=ref in natives).value
        before = earlier[-1].after if earlier else base
        if entry.paid is None:
            earlier.append(judged_raise(book, entry, before))
        else:
            recorded = RaiseResult.of(entry)
            earlier.append(PricedRaise(entry, before, recorded.gain, entry.paid, recorded.die))
    return found


def judged_raise(book: Rulebook, entry: Entry, before: int) -> PricedRaise:
    """Price and check a raise from this value, as these rules see it."""
    ref = SkillRef.of(entry)
    skill, price = book.skill(ref), book.price(ref, before)
    die = "" if skill.knowledge or not price else book.catalogue.increment(before).roll
    if fault := _raise_fault(book, entry, before):
        message = f"{book.catalogue.name(ref)}, raise {entry.level}: {fault}"
        return PricedRaise(entry, before, 0, price, die, Problem("level-range", message, ref))
    gain = min(sum(entry.dice), skill.top - before) if entry.dice else book.expected(ref, before)
    return PricedRaise(entry, before, gain, price, die)


def _raise_fault(book: Rulebook, entry: Entry, before: int) -> str:
    skill = book.catalogue.skills[entry.key]
    if before >= skill.top:
        return f"it would pass {skill.shown(skill.top)}, where the skill stops."
    if not entry.dice:
        return ""
    if skill.knowledge:
        return "a knowledge skill rises without dice."
    band = book.catalogue.increment(before)
    if (rolled_on := RaiseResult.of(entry).die or band.roll) != band.roll:
        return f"it was rolled on {rolled_on}, but from {before}% the increment is {band.roll}."
    problem = band.dice.fault(entry.dice)
    return problem.message if problem else ""


def first_problems(raises: Mapping[SkillRef, Sequence[PricedRaise]]) -> Iterator[Problem]:
    """Yield only each skill's first problem, since a bad raise upsets those that follow it."""
    for of_one_skill in raises.values():
        yield from [each.problem for each in of_one_skill if each.problem][:1]

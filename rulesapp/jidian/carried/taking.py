"""Making a finished build of a sheet as it stands, and auditing it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.carried import (
    Audit,
    CarriedSheet,
    CarriedTrait,
    Taken,
    carried_over_entry,
    listed_twice_problem,
)
from rulesapp.engine.problems import Problem
from rulesapp.jidian.carried.cheapest import CheapestWay, cheapest_way
from rulesapp.jidian.play.marks import MarkKind
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import legality, secrets
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.holdings import Holdings
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import ATTRIBUTES, Kind, Pool, SkillRef
from rulesapp.text.names import fold_name

# A cast is audited for its preview, and again when staff confirm it.
WAYS_REMEMBERED = 500


def take_as_it_stands(book: Rulebook, carried: CarriedSheet) -> Taken:
    """Each choice records today's price in CP, so that a later fall in it can be refunded."""
    attributes = (
        CarriedTrait(Kind.ATTRIBUTE, name, level=carried.attributes.get(name, 0))
        for name in ATTRIBUTES
    )
    choices, twice = _each_once(book, (*attributes, *carried.traits))
    held = Holdings.created(book, choices)
    creation = tuple(replace(e, pool=Pool.CP, paid=cp_price(held, e)) for e in choices)
    way = _cheapest_way_to(book, creation)
    line = carried_over_entry(Pool.XP, carried.unspent_xp, carried.spent_xp(at_least=way.xp))
    build = Build(creation, (line,), created_under=book.rules.model_dump(mode="json"))
    sheet = evaluate(book, build)

    secret_hitches, secrets_twice = _each_once(book, carried.secret_hitches)
    hidden = tuple(replace(e, pool=Pool.XP, paid=0, source=Source.SECRET) for e in secret_hitches)
    problems = [
        *(
            Problem("level-range", f"No {name} is given, so it is 0.")
            for name in ATTRIBUTES
            if name not in carried.attributes
        ),
        *sheet.notices,
        *legality.duplicate_problems(book, creation),
        *twice,
        *_account_problems(sheet, way.cp_lacking),
        *secrets_twice,
        *_secret_problems(sheet, hidden),
    ]
    audit = Audit(tuple(problems), way.xp, carried.unspent_xp, carried.earned_xp)
    return Taken(build, audit, hidden)


def opening_purse(money: int) -> list[tuple[str, int]]:
    """Return the kind and the amount of each mark that starts a purse at this sum, or debt."""
    debt: list[tuple[str, int]] = [(MarkKind.LOSS, -money)] if money < 0 else []
    return [(MarkKind.OPENING, max(0, money)), *debt]


def with_languages_marked(book: Rulebook, creation: Iterable[Entry]) -> tuple[Entry, ...]:
    """A language that is carried over stays at its level, even if more would have come free."""
    keys = {skill.key for skill in book.catalogue.with_free_levels}
    return tuple(
        replace(e, source=Source.CARRIED) if e.kind == Kind.SKILL and e.key in keys else e
        for e in creation
    )


@lru_cache(maxsize=WAYS_REMEMBERED)
def _cheapest_way_to(book: Rulebook, creation: tuple[Entry, ...]) -> CheapestWay:
    return cheapest_way(Holdings.created(book, creation))


def _each_once(
    book: Rulebook, traits: Iterable[CarriedTrait]
) -> tuple[tuple[Entry, ...], list[Problem]]:
    entries: dict[tuple[str, str, str], Entry] = {}
    problems = []
    for entry in (_entry_of(book, trait) for trait in traits if trait.level > 0):
        thing = entry.kind, entry.key, fold_name(entry.detail)
        if thing in entries:
            problems.append(listed_twice_problem(book.name(entry)))
        entries[thing] = max(entries.get(thing, entry), entry, key=lambda each: each.level)
    return with_languages_marked(book, entries.values()), problems


def _entry_of(book: Rulebook, trait: CarriedTrait) -> Entry:
    detail, picks, note = book.spelled(trait.kind, trait.key, trait.detail), trait.picks, trait.note
    if trait.kind == Kind.TALENT:
        # A talent group has no detail, so what was written beside it is kept as its note.
        detail, note = "", ". ".join(filter(None, (detail, note)))
        picks = tuple(
            str(SkillRef(key, book.spelled(Kind.SKILL, key, specialty)))
            for key, specialty in map(SkillRef.parse, picks)
        )
    return Entry(trait.kind, trait.key, detail, trait.level, picks, note)


def _account_problems(sheet: Sheet, cp_lacking: int) -> Iterator[Problem]:
    if cp_lacking:
        message = f"Talent groups are for creation only, and cost {cp_lacking} CP more than it has."
        yield Problem("talent-after-creation", message)
    if sheet.xp.past_the_cap():
        message = (
            f"{sheet.xp.unspent} XP is unspent, and the cap is {sheet.xp.cap}. "
            "It is all kept, but awards are lost until some is spent."
        )
        yield Problem("xp-cap", message)


def _secret_problems(sheet: Sheet, hidden: Sequence[Entry]) -> Iterator[Problem]:
    if not hidden:
        return
    for problem in secrets.secret_clashes(sheet, hidden):
        yield replace(problem, message=f"Secret hitches: {problem.message}")
    room = secrets.secret_allowance(sheet, hidden)
    if room.left < 0:
        message = f"Secret hitches come to {room.chosen} CP, and there is room for {room.cp}."
        yield Problem("hitch-cap", message)

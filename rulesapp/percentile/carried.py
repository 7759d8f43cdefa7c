"""A character that is taken as it stands. A spreadsheet gives values, so raises are worked out."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.carried import (
    Audit,
    CarriedSheet,
    Taken,
    carried_over_entry,
    listed_twice_problem,
)
from rulesapp.engine.problems import Problem, Refused
from rulesapp.percentile.result_types import with_gain
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.terms import ATTRIBUTES, Kind, Pool, SkillRef
from rulesapp.text.names import fold_name, list_in_words

UNNAMED_LANGUAGE = "Unnamed"


def take_as_it_stands(book: Rulebook, carried: CarriedSheet) -> Taken:
    if missing := [name for name in ATTRIBUTES if name not in carried.attributes]:
        message = f"Skills start from attributes, so give {list_in_words(missing)}."
        raise Refused("level-range", message)
    language = book.catalogue.language.key
    natives = dict.fromkeys(book.catalogue.ref(language, n) for n in carried.native_languages)
    creation = [Entry(Kind.ATTRIBUTE, name, level=carried.attributes[name]) for name in ATTRIBUTES]
    creation += [Entry(Kind.NATIVE, ref.key, ref.detail) for ref in natives]
    values, held_xp, problems = _read_skills(book, carried)
    for ref, value in values.items():
        base = book.base(ref, carried.attributes, native=ref in natives).value
        creation += _entries_to_reach(book, ref, base, value)

    # A rebuild must be able to buy these raises again, at their expected values.
    beyond_creation = max(0, sum(entry.paid or 0 for entry in creation) - book.rules.initial_xp)
    creation += [held_xp_entry(ref, xp) for ref, xp in held_xp.items()]
    line = carried_over_entry(
        Pool.BONUS, carried.unspent_xp, carried.spent_xp(at_least=beyond_creation)
    )
    build = Build(tuple(creation), (line,), created_under=book.rules.model_dump(mode="json"))
    sheet = evaluate(book, build)
    problems += [*sheet.notices, *offset_problems(sheet)]
    return Taken(build, Audit(tuple(problems), least_xp(sheet), carried.held_xp, carried.earned_xp))


def held_xp_entry(ref: SkillRef, xp: int) -> Entry:
    """It counts as earned by use, so no limit of training applies to it."""
    return Entry(Kind.HELD_XP, ref.key, ref.detail, pool=ref.pool, paid=-xp)


def least_xp(sheet: Sheet) -> int:
    """Return what the values of creation cost beyond the initial xp, if every die fell well."""
    cost = sum(
        _least_price(sheet.book, ref, raises[0].before, raises[-1].after)
        for ref, raises in sheet.bought.items()
    )
    return max(0, cost - sheet.book.rules.initial_xp)


def offset_problems(sheet: Sheet) -> Iterator[Problem]:
    for entry in sheet.build.creation:
        if entry.kind == Kind.OFFSET and entry.key in sheet.book.catalogue.skills:
            line = sheet.line(SkillRef.of(entry))
            limit = "past where it stops" if entry.level > 0 else "below where it starts"
            message = f"{line.name} was given as {line.skill.shown(abs(entry.level))} {limit}."
            yield Problem("level-range", message, line.ref)


def _least_price(book: Rulebook, ref: SkillRef, start: int, end: int) -> int:
    """The best roll is not always the highest, since a lower one may stay in a better band."""
    least = dict.fromkeys([end], 0)
    for value in reversed(range(start, min(end, book.skill(ref).top))):
        dice = None if book.skill(ref).knowledge else book.catalogue.increment(value).dice
        gains = range(dice.low, dice.high + 1) if dice else [1]
        least[value] = book.price(ref, value) + min(least.get(value + gain, 0) for gain in gains)
    return least.get(start, 0)


def _read_skills(
    book: Rulebook, carried: CarriedSheet
) -> tuple[Mapping[SkillRef, int], Mapping[SkillRef, int], list[Problem]]:
    """Return each skill's value, the xp that some hold, and what was wrong with the list."""
    held_xp = Counter[SkillRef]()
    values: dict[SkillRef, int] = {}
    problems = []
    for trait in carried.traits:
        skill, detail = book.catalogue.skills[trait.key], trait.detail
        if skill.specifics == "languages" and not fold_name(detail):
            detail = UNNAMED_LANGUAGE
            problems.append(Problem("detail-missing", "A language is given without its name."))
        elif detail and skill.specifics == "none":
            message = f"{skill.name} has no specialties, so “{detail}” is left out."
            detail = ""
            problems.append(Problem("specialty-missing", message))
        ref = book.catalogue.ref(trait.key, detail)
        if ref in values:
            problems.append(listed_twice_problem(book.catalogue.name(ref)))
        values[ref] = max(trait.level, values.get(ref, 0))
        held_xp[ref] += trait.xp
    return values, +held_xp, problems


def _entries_to_reach(book: Rulebook, ref: SkillRef, base: int, goal: int) -> Iterator[Entry]:
    """Yield raises at the expected value, the last cut short, and an offset for what is left."""
    value, number = base, 0
    while value < min(goal, book.skill(ref).top):
        gain, number = min(book.expected(ref, value), goal - value), number + 1
        entry = Entry(Kind.RAISE, ref.key, ref.detail, number)
        paid = replace(entry, pool=Pool.INITIAL, paid=book.price(ref, value))
        value += gain
        yield with_gain(paid, die="", gain=gain, to=value)
    if value != goal:
        yield Entry(Kind.OFFSET, ref.key, ref.detail, goal - value)

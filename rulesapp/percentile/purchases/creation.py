"""Changing a draft, and ending creation. Raises are made by `raising`, as they are in play."""

from collections.abc import Sequence
from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.problems import Refused
from rulesapp.percentile.dice import ATTRIBUTE_DICE, Dice
from rulesapp.percentile.result_types import RaiseResult, with_die, with_gain
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.origins import PricedRaise
from rulesapp.percentile.sheet.sheet import Sheet, check_in_use, evaluate, out_of_range
from rulesapp.percentile.terms import ATTRIBUTES, Kind, Pool, SkillRef

STARTING_ATTRIBUTE = 10
MOST_NATIVE_LANGUAGES = 10


def blank_build(book: Rulebook) -> Build:
    low, high = book.rules.attribute_range
    score = max(low, min(STARTING_ATTRIBUTE, high))
    return Build(tuple(Entry(Kind.ATTRIBUTE, name, level=score) for name in ATTRIBUTES))


def set_attribute(sheet: Sheet, name: str, score: int) -> Build:
    """This may move a rolled raise into another band, which the draft then lists as a problem."""
    old = _attribute_entry(sheet, name)
    if score != old.level and (problem := out_of_range(sheet, name, score)):
        raise Refused.because(problem)
    return sheet.build.with_entry_replaced(old, replace(old, level=score))


def attribute_dice(sheet: Sheet, name: str) -> Dice | None:
    """Return None once the attribute has been rolled."""
    return None if name in sheet.attribute_rolls else ATTRIBUTE_DICE


def roll_attribute(sheet: Sheet, name: str, dice: Sequence[int] = ()) -> Build:
    """An attribute is rolled once. Asking again goes back to that roll."""
    old = _attribute_entry(sheet, name)
    rolled = old.dice or tuple(dice)
    score = rolled_score(sheet, name, rolled)
    return sheet.build.with_entry_replaced(old, replace(old, level=score, dice=rolled))


def rolled_score(sheet: Sheet, name: str, dice: Sequence[int]) -> int:
    low, high = sheet.attribute_range(name)
    return max(low, min(ATTRIBUTE_DICE.total(dice), high))


def _attribute_entry(sheet: Sheet, name: str) -> Entry:
    _check_is_a_draft(sheet)
    for entry in sheet.build.creation:
        if (entry.kind, entry.key) == (Kind.ATTRIBUTE, name):
            return entry
    raise Refused("unknown", f"The attributes are {', '.join(ATTRIBUTES)}.")


def set_native(sheet: Sheet, language: str, *, native: bool = True) -> Build:
    """Raises already bought in the language stay, and count from its new base."""
    _check_is_a_draft(sheet)
    build, line = sheet.build, sheet.line(SkillRef(sheet.book.catalogue.language.key, language))
    if line.native == native:
        return build
    if not native:
        kept = (e for e in build.creation if (e.kind, SkillRef.of(e)) != (Kind.NATIVE, line.ref))
        return replace(build, creation=tuple(kept))
    check_in_use(sheet, line.ref)
    if len(sheet.native_languages) >= MOST_NATIVE_LANGUAGES:
        message = f"A character can have {MOST_NATIVE_LANGUAGES} native languages at most."
        raise Refused("level-range", f"{message} Learn {line.ref.detail} a level at a time.")
    entry = Entry(Kind.NATIVE, line.ref.key, line.ref.detail)
    after = evaluate(sheet.book, replace(build, creation=(*build.creation, entry)))
    advice = f"Take back a raise of {line.name} first."
    if any(each.problem for each in after.line(line.ref).bought):
        raise Refused("level-range", f"As a native language it would pass the top level. {advice}")
    if after.initial.left < min(0, sheet.initial.left):
        more, left = after.initial.spent - sheet.initial.spent, max(0, sheet.initial.left)
        message = f"Its raises would cost {more} xp more, and you have {left} left."
        raise Refused("xp-overspent", f"{message} {advice}")
    return after.build


def take_back(sheet: Sheet, ref: SkillRef, number: int) -> Build:
    """Drop this raise of a skill and those after it. One with dice stays, as withdrawn."""
    _check_is_a_draft(sheet)
    kept = []
    for entry in sheet.build.creation:
        if entry.kind != Kind.RAISE or SkillRef.of(entry) != ref or entry.level < number:
            kept.append(entry)
        elif entry.dice:
            kept.append(replace(entry, status=Status.WITHDRAWN))
    return replace(sheet.build, creation=tuple(kept))


def _check_is_a_draft(sheet: Sheet) -> None:
    if sheet.build.finished:
        raise Refused("finished", "Creation has ended. Skills now grow by their own xp.")


def finish_creation(sheet: Sheet) -> Build:
    """Initial xp that is left over is lost. What is left of an opening pool becomes bonus xp."""
    if sheet.problems:
        raise Refused.because(sheet.problems[0])
    return with_prices_recorded(sheet)


def with_prices_recorded(sheet: Sheet) -> Build:
    """Record each price and gain, and the house rules, so that no later change can move them."""
    if sheet.build.finished:
        return sheet.build
    recorded = {
        each.entry: _recorded_raise(each) for made in sheet.bought.values() for each in made
    }
    build = replace(
        sheet.build,
        creation=tuple(recorded.get(entry, entry) for entry in sheet.build.creation),
        created_under=sheet.book.rules.model_dump(mode="json"),
    )
    left = sheet.initial.opening_left
    return build.then(Entry(Kind.CARRY, pool=Pool.BONUS, paid=-left)) if left else build


def _recorded_raise(each: PricedRaise) -> Entry:
    entry = replace(each.entry, pool=Pool.INITIAL, paid=each.price)
    to = each.after if each.entry.paid is None else RaiseResult.of(entry).to
    return with_gain(entry, die=each.die, gain=each.gain, to=to)


def as_draft(book: Rulebook, build: Build) -> Build:
    """Keep only the choices of creation, with their dice, to be priced by this rulebook."""
    known = (
        e for e in build.creation if e.kind == Kind.ATTRIBUTE or e.key in book.catalogue.skills
    )
    choices = (entry for entry in known if entry.kind not in (Kind.OFFSET, Kind.HELD_XP))
    unpaid = (replace(entry, pool="", paid=None) for entry in choices)
    draft = Build(tuple(with_die(entry, RaiseResult.of(entry).die) for entry in unpaid))
    return _within_initial_xp(book, draft) if build.carried_over else draft


def _within_initial_xp(book: Rulebook, draft: Build) -> Build:
    """Nobody knows what a carried character was created with, so it keeps its earliest raises."""
    kept = [entry for entry in draft.creation if entry.kind in (Kind.ATTRIBUTE, Kind.NATIVE)]
    raises = (each for made in evaluate(book, draft).bought.values() for each in made)
    left, stopped = book.rules.initial_xp, set[SkillRef]()
    for each in sorted(raises, key=lambda each: each.entry.level):
        ref = SkillRef.of(each.entry)
        if ref in stopped or each.problem or each.price > left:
            stopped.add(ref)
        else:
            kept.append(each.entry)
            left -= each.price
    return Build(tuple(kept))

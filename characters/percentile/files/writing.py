"""A percentile character as the keys of a file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from characters.files.carried import carried_over_values
from characters.files.checked import Makers, Play
from characters.files.games import Values
from characters.files.writing import (
    labels_of,
    reversal_values,
    stamp_values,
    waiver_values,
    without_blanks,
)
from characters.percentile.files.house_rules import house_rule_values
from rulesapp.engine.builds import Entry, Source
from rulesapp.engine.carried import is_carried_over_entry
from rulesapp.percentile.purchases.reversals import SECOND_HALVES
from rulesapp.percentile.result_types import (
    CheckResult,
    DaysUsedResult,
    RaiseResult,
    TrainingResult,
)
from rulesapp.percentile.sheet import origins
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.tally import day_left, day_of
from rulesapp.percentile.terms import Kind, Pool, SkillRef


def file_values(sheet: Sheet, makers: Makers, play: Play) -> Values:
    book, build = sheet.book, sheet.build
    withdrawn = (entry for entry in build.creation if not entry.counts)
    return without_blanks(
        house_rules=house_rule_values(book.rules),
        created_under=None
        if sheet.creation_rules == book.rules
        else house_rule_values(sheet.creation_rules),
        finished=build.finished,
        attributes=sheet.attributes,
        attribute_rolls={name: _roll_value(dice) for name, dice in sheet.attribute_rolls.items()},
        native_languages=sheet.native_languages,
        skills={
            book.catalogue.name(ref): _raises_value(sheet, raises)
            for ref, raises in sheet.bought.items()
        },
        offsets={_skill_name(sheet, e): e.level for e in build.creation if e.kind == Kind.OFFSET},
        skill_xp={
            _skill_name(sheet, e): e.credit for e in build.creation if e.kind == Kind.HELD_XP
        },
        taken_back=[
            {"skill": _skill_name(sheet, entry), "number": entry.level, **_roll_and_die(entry)}
            for entry in withdrawn
        ],
        day=play.day and play.day.number,
        calendar=play.day and play.day.calendar,
        history=list(_history_values(sheet, makers)),
    )


def _skill_name(sheet: Sheet, entry: Entry) -> str:
    return sheet.book.catalogue.name(SkillRef.of(entry))


def _roll_value(dice: Sequence[int]) -> int | list[int]:
    return dice[0] if len(dice) == 1 else list(dice)


def _roll_and_die(entry: Entry) -> Values:
    return without_blanks(roll=_roll_value(entry.dice), die=RaiseResult.of(entry).die)


def _price_and_gain(entry: Entry) -> Values:
    result = RaiseResult.of(entry)
    return {} if entry.paid is None else {"paid": entry.paid, "gain": result.gain, "to": result.to}


def _raises_value(sheet: Sheet, raises: Sequence[origins.PricedRaise]) -> object:
    """Each is a bare roll, unless the file's own rules would then give another price or gain."""
    book = replace(sheet.book, rules=sheet.creation_rules)
    entries = [each.entry for each in raises]
    ref = SkillRef.of(entries[0])
    value = book.base(ref, sheet.attributes, native=sheet.line(ref).native).value
    rises: list[object] = []
    for entry in entries:
        here = origins.judged_raise(book, entry, value)
        record = _price_and_gain(entry)
        as_ruled = record in ({}, {"paid": here.price, "gain": here.gain, "to": here.after})
        if as_ruled and not here.problem:
            rises.append(_roll_value(entry.dice) or {})
        else:
            rises.append(_roll_and_die(entry) | record)
        value += record.get("gain", here.gain)
    return len(rises) if all(rise == {} for rise in rises) else rises


def _history_values(sheet: Sheet, makers: Makers) -> Iterator[Values]:
    history, pool = sheet.build.history, 0
    labels = labels_of(entry for entry in history if entry.kind not in SECOND_HALVES)
    for index, entry in enumerate(history):
        if entry.kind in SECOND_HALVES:
            continue
        note = None
        if entry.reverses:
            freed = entry.kind == Kind.RAISE and RaiseResult.of(entry).freed
            action = reversal_values(entry, labels) | without_blanks(free_dice=freed or None)
        elif entry.pool == Pool.OPENING:
            action = {"opening_pool": (pool := pool + entry.credit)}
        elif entry.kind == Kind.CONVERT:
            action = {"convert": _skill_name(sheet, entry), "xp": history[index + 1].credit}
        else:
            action, note = _step_values(entry, _skill_name(sheet, entry)), entry.note
        yield (
            action
            | without_blanks(id=labels.get(entry.id), note=note)
            | stamp_values(entry, makers)
        )


def _step_values(entry: Entry, name: str) -> Values:
    match entry.kind:
        case Kind.CHECK:
            result = CheckResult.of(entry)
            return without_blanks(
                check=name,
                rolls=list(entry.dice),
                day=result.day,
                calendar=result.calendar,
                difficulty=result.difficulty,
                way=result.way,
                zero_g_difficulty=result.zero_g,
                unseen=entry.source == Source.SECRET or None,
                value=result.skill,
                chance=result.chance,
                outcome=result.outcome,
                xp=entry.credit,
            )
        case Kind.DAY_XP | Kind.SAME_DAY | Kind.DAYS_USED:
            return _day_values(entry, name)
        case Kind.TRAINING:
            course = TrainingResult.of(entry)
            trained = {"train": name, "rolls": list(entry.dice), "regime": course.regime}
            return trained | {"chance": course.chance, "xp": entry.credit}
        case Kind.RAISE:
            moved = Purse.moved_by(entry)
            split = {"from_training": -moved.training, "from_bonus": -moved.bonus}
            return {"raise": name} | _roll_and_die(entry) | _price_and_gain(entry) | split
        case Kind.ALLOT:
            return {"allot": name, "xp": entry.paid}
        case Kind.REFUND:
            return {"refund": entry.credit, "for": name}
        case Kind.WAIVER:
            return waiver_values(entry)
        case Kind.CARRY:
            return {"end_creation": True}
    assert entry.kind == Kind.AWARD, entry.kind
    return carried_over_values(entry) if is_carried_over_entry(entry) else {"award": entry.credit}


def _day_values(entry: Entry, name: str) -> Values:
    if entry.kind == Kind.DAYS_USED:
        used = DaysUsedResult.of(entry)
        return without_blanks(days_used=name, days=list(used.days), calendar=used.calendar)
    day, calendar = day_of(entry)
    if entry.kind == Kind.DAY_XP:
        return without_blanks(day_xp=name, day=day, calendar=calendar)
    left = day_left(entry)
    return without_blanks(
        same_day=day, calendar=calendar, was_day=left.number, was_calendar=left.calendar
    )

"""A history as a list of things to do, which is how a file tells it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import takewhile
from uuid import UUID

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.carried import is_carried_over_entry
from rulesapp.engine.problems import Refused
from rulesapp.engine.replaying import Action, Step
from rulesapp.jidian.rulebook import TRAIT_KINDS
from rulesapp.jidian.sheet.holdings import Holdings
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.text.names import list_in_words


class Aim(Enum):
    """The action of a step that changes an attribute, skill, boon, hitch or talent group."""

    # It asks for one level more than is held.
    RAISE = auto()
    # It asks for the entry's own level.
    SET = auto()
    LOSE = auto()


def entry_aimed_at(held: Holdings, step: Step) -> Entry:
    """The result that a step asks for, with what a person may leave out filled in."""
    choice, book = step.entry, held.book
    if step.action == Aim.RAISE:
        present = held.at(book.slot(choice))
        if present is None:
            return replace(choice, level=1)
        return replace(choice, level=present.level + 1, detail=present.detail)
    if step.action != Aim.LOSE:
        return choice
    if not choice.detail and book.catalogue.trait(choice.kind, choice.key).repeatable:
        details = [entry.detail for entry in held.of_kind(choice.kind) if entry.key == choice.key]
        if len(details) > 1:
            message = f"Say which {book.name(choice)} goes: {list_in_words(details, 'or')}."
            raise Refused("detail-missing", message)
        choice = replace(choice, detail=details[0] if details else "")
    return replace(choice, level=0)


def steps_of(build: Build) -> list[Step]:
    """The steps that make this history again, with everything recorded."""
    steps: list[Step] = []
    pool = draft_ends = 0
    for entry in build.history:
        step = step_for(entry)
        if entry.kind == Kind.AWARD and entry.pool == Pool.OPENING:
            pool += entry.credit
            step = Step(Action.SET_OPENING_POOL, entry, pool)
        steps.append(step)
        if entry.pool == Pool.OPENING:
            draft_ends = len(steps)
    if build.finished and draft_ends and all(e.kind != Kind.CARRY for e in build.history):
        steps.insert(draft_ends, Step(Action.END_CREATION, Entry(Kind.CARRY)))
    return steps


def step_for(entry: Entry) -> Step:
    if is_carried_over_entry(entry):
        return Step(Action.CARRY_OVER, entry)
    if entry.reverses:
        return Step(Action.REVERSE, entry, forfeited=entry.forfeited)
    if entry.kind == Kind.AWARD:
        return Step(Action.AWARD, entry, -(entry.paid or 0), entry.forfeited)
    if entry.kind == Kind.REFUND:
        return Step(Action.REFUND, entry, -(entry.paid or 0), entry.forfeited)
    if entry.kind == Kind.WAIVER:
        return Step(Action.WAIVE, entry)
    if entry.kind == Kind.CARRY:
        return Step(Action.END_CREATION, entry, forfeited=entry.forfeited)
    lost = entry.kind in TRAIT_KINDS and entry.level == 0
    return Step(Aim.LOSE if lost else Aim.SET, entry)


def undone_at_once(steps: Sequence[Step]) -> set[UUID]:
    """Recorded purchases that were taken back with nothing built on them, so leave no trace."""
    undone: set[UUID] = set()
    latest: list[Entry] = []
    for step in steps:
        entry = step.entry
        if _is_recorded_purchase(step):
            latest.append(entry)
        elif latest and entry.reverses and _gives_back(step, latest[-1]):
            latest.pop()
            undone.add(entry.reverses)
        elif entry.counts and step.action != Action.AWARD:
            latest.clear()
    return undone


def _is_recorded_purchase(step: Step) -> bool:
    entry = step.entry
    bought = step.action in (Aim.SET, Aim.LOSE) and entry.source == Source.CHOSEN
    in_force = entry.counts and not entry.waits
    return bought and in_force and entry.paid is not None and entry.kind != Kind.TALENT


def _gives_back(step: Step, purchase: Entry) -> bool:
    return step.entry.reverses == purchase.id and (step.forfeited or 0) <= (purchase.paid or 0)


def reversed_in_the_draft(steps: Sequence[Step]) -> set[UUID]:
    """Steps reversed before creation ended. The choices under them may have changed since."""
    draft = takewhile(lambda step: step.action != Action.END_CREATION, steps)
    return {step.entry.reverses for step in draft if step.entry.reverses}

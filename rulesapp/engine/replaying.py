"""Judging a character that comes from elsewhere, by taking the steps of its history again.

Each game subclasses `Replay` with its own steps.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Generic, TypeVar
from uuid import UUID, uuid5

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.experience import CARRY, set_opening_pool
from rulesapp.engine.ledger import Ledger
from rulesapp.engine.problems import Problem, Refused
from rulesapp.engine.protocol import Sheet


class Action(Enum):
    AWARD = auto()
    # Its entry is the first of a character that was taken as it stood.
    CARRY_OVER = auto()
    REFUND = auto()
    SET_OPENING_POOL = auto()
    END_CREATION = auto()
    REVERSE = auto()
    # It makes an exception or, at level 0, ends one.
    WAIVE = auto()
    # Only one game has it, and a subclass of `Step` describes it.
    OTHER = auto()


@dataclass(frozen=True)
class Step:
    """A line of history. Its entry's `paid`, and `forfeited` here, are None unless recorded."""

    # It is an `Action`, or one of the game's own.
    action: Enum
    # What the step adds takes its id and its remarks from this.
    entry: Entry
    # Only an award, a refund and an opening pool have one.
    amount: int = 0
    forfeited: int | None = None
    # A problem names the step by this.
    label: str = ""


L = TypeVar("L", bound=Ledger)
S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True)
class Replayed(Generic[S]):
    sheet: S
    creation_problems: list[Problem]
    history_problems: list[Problem]
    # It maps each entry's id to the id of the step that added it.
    step_ids: dict[UUID, UUID]

    @property
    def problems(self) -> list[Problem]:
        return self.creation_problems + self.history_problems


class Replay(ABC, Generic[L, S]):
    ledger: L

    def __init__(self, steps: Sequence[Step], *, finished: bool) -> None:
        self.steps = [step for step in steps if finished or step.action != Action.END_CREATION]
        if finished and all(step.action != Action.END_CREATION for step in steps):
            self.steps.insert(self.count_steps_in_draft(), Step(Action.END_CREATION, Entry(CARRY)))
        # An exception covers all of creation, since a file doesn't say when each choice was made.
        self.waivers = [s.entry for s in steps if s.action == Action.WAIVE and s.entry.level]
        # Such a character's creation is not judged.
        self.is_carried_over = any(step.action == Action.CARRY_OVER for step in steps)
        self.creation_problems: list[Problem] = []
        self._step_ids: dict[UUID, UUID] = {}

    def run(self) -> Replayed[S]:
        """Take every step. One that is refused is left out, and is a problem."""
        problems = []
        for step in self.steps:
            try:
                self._take(step)
            except Refused as refusal:
                code = self.code_in_a_file(refusal.problem.code)
                message = f"{step.label}: {refusal}".removeprefix(": ")
                problems.append(Problem(code, message))
        sheet = self.evaluate(self.ledger.build)
        return Replayed(sheet, self.creation_problems + sheet.problems, problems, self._step_ids)

    def _take(self, step: Step) -> None:
        match step.action:
            case Action.WAIVE | Action.CARRY_OVER:
                self.add(step, step.entry)
            case Action.SET_OPENING_POOL:
                before = self.ledger.summary
                for entry in set_opening_pool(before, step.amount).added_since(before):
                    self.add(step, entry)
            case Action.END_CREATION:
                if self.ledger.start.finished:
                    raise Refused("finished", "Creation has already ended.")
                self.end_creation(step)
            case Action.REVERSE:
                self.reverse(step, self.ledger.find(step.entry.reverses))
            case _:
                self.take_own_step(step)

    def add(self, step: Step, entry: Entry) -> Entry:
        """A step's first entry takes its id, so that a later step can reverse it."""
        given, entry_id = step.entry, step.entry.id
        if given.id:
            is_first = given.id not in self._step_ids
            entry_id = given.id if is_first else uuid5(given.id, str(len(self.ledger.history)))
            self._step_ids[entry_id] = given.id
        note = entry.note or given.note
        entry = replace(entry, id=entry_id, note=note, reason=given.reason, dated=given.dated)
        self.ledger.add(entry)
        return entry

    @abstractmethod
    def evaluate(self, build: Build) -> S:
        """The build's sheet under today's rules."""

    @abstractmethod
    def count_steps_in_draft(self) -> int:
        """How many steps came before the end of creation, in a history that doesn't mark it."""

    @abstractmethod
    def end_creation(self, step: Step) -> None:
        """Sets `creation_problems`, and adds what is carried over."""

    @abstractmethod
    def reverse(self, step: Step, target: Entry | None) -> None:
        """There is no target if its own step was refused."""

    @abstractmethod
    def take_own_step(self, step: Step) -> None:
        """Takes an award, a refund, or a step that only this game has."""

    @abstractmethod
    def code_in_a_file(self, code: str) -> str:
        """The nearest of a file's codes, which are fewer than the site's."""

"""A character file that has been read and judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic
from uuid import UUID

from characters.files.shape import Making
from characters.story import Story
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Problem
from rulesapp.engine.protocol import S

# Who made each entry of the history and when, by its id.
Made = Mapping[UUID, Making]


@dataclass(frozen=True, slots=True)
class Mark:
    kind: str
    at: datetime
    amount: int = 0
    note: str = ""


@dataclass(frozen=True, slots=True)
class Play:
    """What the play screen keeps, in the form that it is stored in. None of it is judged."""

    # Oldest first, less any that were undone.
    marks: tuple[Mark, ...] = ()
    kit: tuple[dict[str, Any], ...] = ()
    day: Day | None = None


@dataclass(frozen=True, slots=True)
class CharacterFile(Generic[S]):
    story: Story
    # Under the file's own rules, and without the steps that broke a rule.
    sheet: S
    creation_problems: list[Problem]
    history_problems: list[Problem]
    play: Play = field(default_factory=Play)
    made: Made = field(default_factory=dict)
    # What the game has to say of the file, besides the sheet's own warnings.
    remarks: list[Problem] = field(default_factory=list)
    # How much of the work that one file may take went into it, on the refused steps too.
    effort: float = 0

    @property
    def problems(self) -> list[Problem]:
        return self.creation_problems + self.history_problems

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def warnings(self) -> list[Problem]:
        """With a legal creation, a conflict can only come from rules that changed afterwards."""
        notices = [] if self.creation_problems else self.sheet.notices
        return [*self.sheet.warnings, *notices, *self.remarks]

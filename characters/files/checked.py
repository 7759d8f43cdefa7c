"""A character file that has been read and judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Generic, NamedTuple
from uuid import UUID

from characters.portraits.pictures import Picture
from characters.story import Story
from rulesapp.catalogue.entries import is_added
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Problem
from rulesapp.engine.protocol import S
from rulesapp.text.phrasing import in_words


class Maker(NamedTuple):
    """Who entered a line of history, and when."""

    name: str = ""
    day: date | None = None


# The keys are the ids of entries.
Makers = Mapping[UUID, Maker]


@dataclass(frozen=True, slots=True)
class Mark:
    kind: str
    at: datetime
    amount: int = 0
    note: str = ""
    who: str = ""


@dataclass(frozen=True, slots=True)
class Play:
    """What the play screen keeps, in the form that it is stored in. None of it is judged."""

    # They are oldest first, and leave out any that were undone.
    marks: tuple[Mark, ...] = ()
    kit: tuple[dict[str, Any], ...] = ()
    day: Day | None = None


@dataclass(frozen=True, slots=True)
class CharacterFile(Generic[S]):
    story: Story
    # It follows the file's own rules, and leaves out the steps that broke one.
    sheet: S
    creation_problems: list[Problem]
    history_problems: list[Problem]
    play: Play = field(default_factory=Play)
    makers: Makers = field(default_factory=dict)
    # These are warnings that the sheet itself doesn't have.
    file_warnings: list[Problem] = field(default_factory=list)
    # At 1, it took all the work that one file may. Refused steps count too.
    share_of_work: float = 0
    portrait: Picture | None = None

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
        return [*self.sheet.warnings, *notices, *self.file_warnings]

    @property
    def unusual_rules(self) -> list[str]:
        """A line for each house rule that the file changes."""
        rules = self.sheet.book.rules
        return [
            f"{rule.title}: {in_words(value)} (usually {in_words(rule.default)})"
            for name, rule in type(rules).model_fields.items()
            if (value := getattr(rules, name)) != rule.default
        ]

    @property
    def homebrew_lines(self) -> list[str]:
        """A line for each entry that the file adds to the catalogue, or changes in it."""
        catalogue, lines = self.sheet.book.catalogue, []
        for kind, entries in catalogue.homebrew.items():
            for key, fields in entries.items():
                entry = catalogue.by_kind[kind][key]
                if is_added(entry):
                    lines.append(f"{entry.name}: an added {entry.noun}")
                else:
                    changed = ", ".join(name.replace("_", " ") for name in fields)
                    lines.append(f"{entry.name}: a changed {entry.noun} ({changed})")
        return lines

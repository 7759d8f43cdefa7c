"""One step of the builder, with whatever is open in its panel. Each game fills in the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self
from uuid import UUID

from django import forms
from django.http import Http404, QueryDict

from characters.builder.modes import Mode
from characters.builder.picker import Picker
from characters.builder.rows import Place, Row, Rows, shared_locks
from characters.correcting import may_correct
from characters.http import Remedy
from characters.loading import AnyLoadedCharacter, LoadedCharacter
from characters.sheet.figures import Figure
from characters.sheet.fragments import Fragment, changed_html
from characters.sheet.parts import sheet_parts
from characters.sheet.rules import Ref, Rule, rule_asked_for
from rulesapp.engine.problems import Problem
from rulesapp.engine.protocol import B, S

PARTS = "characters/builder/_parts.html"
MOST_LISTED = 100


class Step(NamedTuple):
    name: str
    label: str
    # This is what its Add button adds, such as "a skill". A step without one has no picker.
    adds: str = ""


class Task(NamedTuple):
    """Something left to do, and the step where it is done."""

    words: str
    step: str
    css: str = ""


@dataclass(frozen=True, slots=True)
class Points:
    """The totals in a character's header."""

    unit: str
    figures: tuple[Figure, ...]
    overdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Footnotes:
    """What stands under a list: the reasons that its rows share, and the purchase to undo."""

    place: Place
    locks: tuple[str, ...]
    latest_id: UUID | None
    latest_words: str


class Tap(forms.Form):
    """The form behind a control. It asks the engine as it is cleaned."""

    def save(self) -> LoadedCharacter:
        raise NotImplementedError

    def remedies(self) -> list[Remedy]:
        return []

    def result(self, after: AnyLoadedCharacter) -> str:
        """Return words to show beside the control, if the page would not show the result."""
        return ""


class Page(ABC, Generic[B, S]):
    MODES: ClassVar[tuple[Mode, ...]]
    # Shared pages link to "concept", "attributes", "skills" and "review", so every game has those.
    STEPS: ClassVar[tuple[Step, ...]]

    def __init__(
        self,
        loaded: LoadedCharacter[B, S],
        mode: Mode = Mode.BUILD,
        step: str = "concept",
        asked: QueryDict | None = None,
        showing: QueryDict | None = None,
    ) -> None:
        """`asked` is the address's query. `showing` is what an open page says that it has."""
        known = {each.name: each for each in self.STEPS}
        if mode not in self.MODES or step not in known:
            raise Http404
        self.loaded, self.mode = loaded, mode
        self.step = next((each for each in self.steps if each.name == step), known[step])
        self._asked = asked or QueryDict()
        showing = showing or QueryDict()
        listed = showing.get("listed", "").splitlines()[:MOST_LISTED]
        self._listed = [Ref.parse(line) for line in listed]
        # Only a wide screen has the sheet alongside, and it asks for that.
        self.has_sheet = "with_sheet" in showing

    @property
    @abstractmethod
    def steps(self) -> list[Step]:
        """These are the steps that this mode offers."""

    @property
    @abstractmethod
    def is_creation(self) -> bool: ...

    @property
    @abstractmethod
    def points(self) -> Points: ...

    @cached_property
    @abstractmethod
    def rows(self) -> Rows: ...

    @abstractmethod
    def tap(self, data: Any) -> Tap: ...

    @abstractmethod
    def announcement(self, tap: Any) -> str:
        """Return what a screen reader says of the tap that made this page."""

    @abstractmethod
    def quote(self, data: Any) -> str:
        """Return the price of what a form holds so far."""

    @abstractmethod
    def step_that_mends(self, problem: Problem) -> str: ...

    def review(self) -> dict[str, Any]:
        """Return more context for the game's review step."""
        return {}

    @property
    def is_open(self) -> bool:
        return may_correct(self.loaded) if self.mode == Mode.ADJUST else self.loaded.is_keeper

    @property
    def position(self) -> int:
        """It counts from 1, and is 0 for a step that this mode does not offer."""
        return self.steps.index(self.step) + 1 if self.step in self.steps else 0

    @property
    def previous_step(self) -> Step | None:
        return self.steps[self.position - 2] if self.position > 1 else None

    @property
    def next_step(self) -> Step | None:
        return self.steps[self.position] if self.position < len(self.steps) else None

    def tasks(self) -> Iterator[Task]:
        sheet, unit = self.loaded.sheet, self.loaded.engine.creation_unit
        yield from (Task(p.message, self.step_that_mends(p), "bad") for p in sheet.problems)
        yield from (Task(p.message, self.step_that_mends(p)) for p in sheet.warnings)
        if self.is_creation and self.loaded.character.is_unnamed:
            yield Task("Give your character a name.", "concept")
        if self.is_creation and (left := sheet.lost_at_creation):
            yield Task(f"Spend your last {left} {unit}.", "skills")

    # The panel.

    @property
    def has_picker(self) -> bool:
        return bool(self._asked.get("add") or self._asked.get("q"))

    @cached_property
    def rule(self) -> Rule | None:
        return rule_asked_for(self.loaded, self._asked) if "entry" in self._asked else None

    @cached_property
    def picker(self) -> Picker | None:
        if self.rule or not self.has_picker:
            return None
        steps = [step.name for step in self.STEPS if step.adds]
        return Picker(self.loaded, self.rows, self.step.name, steps, self._asked)

    @cached_property
    def picker_rows(self) -> list[Row]:
        """A list is fixed as it opens, so that its rows never move under a finger."""
        if self.picker is None:
            return []
        return self.rows.rows(self._listed or self.picker.listed)

    @property
    def is_refreshing_picker(self) -> bool:
        return bool(self._listed)

    # The parts that a tap or a poll can change.

    @cached_property
    def held_refs(self) -> list[Ref]:
        return self.rows.held(self.step.name)

    def row_parts(self, refs: list[Ref]) -> list[Fragment]:
        return [row.fragment(Place.STEP) for row in self.rows.rows(refs)]

    @property
    def list_part(self) -> Fragment:
        return Fragment("held", f"{PARTS}#held", tuple(self.row_parts(self.held_refs)), "rows")

    @property
    def picker_parts(self) -> list[Fragment]:
        return [row.fragment(Place.PICKER) for row in self.picker_rows]

    @property
    def entry_part(self) -> Fragment | None:
        if self.rule is None:
            return None
        template = f"characters/{self.loaded.engine.package}/entry.html"
        details = self.rows.entry_details(self.rule.ref)
        return Fragment("entry", template, details, character_id=self.loaded.character.pk)

    @property
    def points_part(self) -> Fragment:
        return Fragment("points", "characters/_points.html", self.points)

    @property
    def step_footnotes(self) -> Fragment:
        return self._footnotes(Place.STEP, self.rows.rows(self.held_refs))

    @property
    def panel_footnotes(self) -> Fragment:
        opened = self.rows.rows([self.rule.ref] if self.rule else [])
        return self._footnotes(Place.PICKER, opened or self.picker_rows)

    def _footnotes(self, place: Place, rows: list[Row]) -> Fragment:
        loaded, engine = self.loaded, self.loaded.engine
        can_undo = self.mode in (Mode.BUILD, Mode.SPEND) and not self.is_creation
        latest = engine.reversals.undoable_entry(loaded.sheet) if can_undo else None
        words = engine.wording.describe_entry(loaded.book, latest) if latest else ""
        if latest and (paid := latest.paid or 0) > 0:
            words += f", for {paid} {engine.xp_unit}"
        notes = Footnotes(place, shared_locks(rows), latest.id if latest else None, words)
        return Fragment(f"{place}-footnotes", f"{PARTS}#footnotes", notes, "", loaded.character.pk)

    @property
    def cap_warning(self) -> Fragment:
        xp = self.loaded.sheet.xp
        at_risk = xp.at_risk if self.loaded.build.finished else 0
        return Fragment("cap-warning", "characters/_cap_warning.html", xp if at_risk else None)

    @cached_property
    def sheet_parts(self) -> dict[str, Fragment]:
        return sheet_parts(self.loaded) if self.has_sheet else {}

    def changes_from(self, shown: Self) -> str:
        """A row that was removed stays until the list is next drawn, so nothing moves up."""
        if set(self.held_refs) <= set(shown.held_refs):
            before, after = (page.row_parts(shown.held_refs) for page in (shown, self))
        else:
            before, after = [], [self.list_part]
        return changed_html([*before, *shown._other_parts()], [*after, *self._other_parts()])

    def _other_parts(self) -> Iterator[Fragment]:
        yield from (self.points_part, self.cap_warning, self.step_footnotes)
        yield from self.sheet_parts.values()
        if self.picker or self.rule:
            yield from filter(None, [self.entry_part, *self.picker_parts, self.panel_footnotes])

"""The percentile game's builder: for a draft, and for growth in play."""

from functools import cached_property
from typing import Any

from django.utils.html import escape

from characters.builder.modes import Mode
from characters.builder.page import Page, Points, Step
from characters.percentile.builder.attributes import attribute_parts
from characters.percentile.builder.forms import ForecastForm, form_for, training_downtime_url
from characters.percentile.builder.rows import STEP_OF_SPECIFICS, Rows
from characters.percentile.builder.taps import Change, unit_of
from characters.percentile.sheet_view import bonus_figure
from characters.sheet.figures import Figure, figure_of
from characters.sheet.fragments import Fragment
from characters.sheet.rules import Ref
from rulesapp.engine.problems import Problem
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef


class Builder(Page[Rulebook, Sheet]):
    # An opening pool needs no mode of its own: it is spent as initial xp is.
    MODES = (Mode.BUILD,)
    STEPS = (
        Step("concept", "Concept"),
        Step("attributes", "Attributes"),
        Step("languages", "Languages", "a language"),
        Step("skills", "Skills", "a skill"),
        Step("weapons", "Weapons", "a weapon"),
        Step("review", "Review"),
    )

    @cached_property
    def rows(self) -> Rows:
        # Only an open skill offers training, so other pages are spared the query.
        may_train = self.rule and not self.is_creation
        return Rows(self.loaded.sheet, training_downtime_url(self.loaded) if may_train else "")

    @property
    def is_creation(self) -> bool:
        return not self.loaded.build.finished

    @cached_property
    def steps(self) -> list[Step]:
        steps = {step.name: step for step in self.STEPS}
        if not self.is_creation:
            steps["review"] = Step("review", "Experience")
            del steps["attributes"]
        return list(steps.values())

    @property
    def other_ranges(self) -> dict[str, tuple[int, ...]]:
        """These are the ranges of the attributes that have an exception."""
        sheet = self.loaded.sheet
        ranges = {name: sheet.attribute_range(name) for name in ATTRIBUTES}
        return {name: r for name, r in ranges.items() if r != sheet.book.rules.attribute_range}

    @cached_property
    def with_xp(self) -> list[SkillLine]:
        return [line for line in self.loaded.sheet.skills if line.xp.total]

    @cached_property
    def points(self) -> Points:
        sheet = self.loaded.sheet
        if self.is_creation:
            left = figure_of("xp left", sheet.creation_balance, subject="Experience (xp) left")
            return Points(unit_of(sheet), (left,), sheet.initial.left < 0)
        ready = [line.name for line in self.with_xp if not line.next_raise.lock]
        why = f"These have the xp for a raise: {', '.join(ready) or 'none yet'}."
        to_raise = Figure("can rise", str(len(ready)), why)
        return Points(unit_of(sheet), (to_raise, bonus_figure(sheet, "bonus xp")))

    def row_parts(self, refs: list[Ref]) -> list[Fragment]:
        if self.step.name == "attributes" and self.is_creation:
            return list(attribute_parts(self.loaded.sheet))
        return super().row_parts(refs)

    def tap(self, data: Any) -> Change:
        return form_for(data, self.loaded)

    def quote(self, data: Any) -> str:
        return escape(ForecastForm(data).words(self.loaded.sheet))

    def announcement(self, tap: Change) -> str:
        return tap.outcome(self.loaded.sheet)

    def step_that_mends(self, problem: Problem) -> str:
        if isinstance(problem.subject, SkillRef):
            return STEP_OF_SPECIFICS[self.loaded.book.skill(problem.subject).specifics]
        if problem.subject in ATTRIBUTES:
            return "attributes"
        return "languages" if "language" in problem.code else "skills"

"""The builder's page, as fragments: for a draft, and for growth in play."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from django.utils.html import escape

from characters.builder.modes import Mode
from characters.builder.page import Group, Page, Purse
from characters.percentile.builder.forms import ForecastForm, form_for
from characters.percentile.builder.row_parts import Row
from characters.percentile.builder.rows import Rows, attribute_row
from characters.percentile.builder.taps import Change, unit_of
from characters.percentile.sheet_view import bonus_figure
from characters.sheet.figures import Figure, figure_of
from characters.sheet.fragments import Fragment
from rulesapp.engine.protocol import EntryKey
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.dice import ATTRIBUTE_DICE
from rulesapp.percentile.purchases.reach import unaffected_entries
from rulesapp.percentile.purchases.reversals import undoable_entry
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import ATTRIBUTES
from rulesapp.percentile.wording import describe_entry
from rulesapp.text.names import fold_name
from rulesapp.text.search import search_entries

ROWS = "characters/percentile/rows.html"
TABS = ("concept", "attributes", "languages", "skills", "weapons", "review")
# By what a skill's `specifics` are.
TAB_OF = {"none": "skills", "weapons": "weapons", "languages": "languages"}


class Builder(Page[Rulebook, Sheet]):
    # An opening pool needs no mode of its own: it is spent as initial xp is.
    MODES = (Mode.BUILD,)
    TABS = TABS

    @property
    def is_creation(self) -> bool:
        return not self.loaded.build.finished

    @property
    def tabs(self) -> list[tuple[str, str]]:
        labels = {name: name.capitalize() for name in TABS}
        if not self.is_creation:
            labels["review"] = "Xp"
            del labels["attributes"]
        return list(labels.items())

    @property
    def other_ranges(self) -> dict[str, tuple[int, ...]]:
        """Of the attributes that have an exception."""
        sheet = self.loaded.sheet
        ranges = {name: sheet.attribute_range(name) for name in ATTRIBUTES}
        return {name: r for name, r in ranges.items() if r != sheet.book.rules.attribute_range}

    def tap(self, data: Any) -> Change:
        return form_for(data, self.loaded)

    def unaffected_entries(self, shown: Self) -> frozenset[EntryKey]:
        return unaffected_entries(shown.loaded.sheet, self.loaded.sheet)

    def quote(self, data: Any) -> str:
        return escape(ForecastForm(data).words(self.loaded.sheet))

    def announcement(self, tap: Change) -> str:
        return f"{tap.outcome(self.loaded.sheet)}. {self.purse.spoken}."

    @cached_property
    def with_xp(self) -> list[SkillLine]:
        return [line for line in self.loaded.sheet.skills if line.xp.total]

    @cached_property
    def purse(self) -> Purse:
        sheet = self.loaded.sheet
        if self.is_creation:
            left = figure_of("xp left", sheet.creation_balance, subject="Xp left")
            return Purse(unit_of(sheet), (left,), sheet.initial.left < 0, taps_repeat=True)
        ready = [line.name for line in self.with_xp if not line.next_raise.lock]
        why = f"These have the xp for a raise: {', '.join(ready) or 'none yet'}."
        to_raise = Figure("ready to raise", str(len(ready)), why)
        return Purse(unit_of(sheet), (bonus_figure(sheet, "bonus xp"), to_raise))

    def review(self) -> dict[str, Any]:
        latest = undoable_entry(self.loaded.build)
        return {
            "latest": latest,
            "latest_words": latest and describe_entry(self.loaded.book, latest),
        }

    @cached_property
    def found(self) -> list[Skill]:
        """By the catalogue's words, or by the name that a player gave a weapon or language."""
        sheet, typed = self.loaded.sheet, fold_name(self.query)
        named = (line.skill for line in sheet.skills if typed and typed in line.ref.folded)
        matches = (*search_entries(sheet.book.catalogue.skills.values(), self.query), *named)
        unique = {skill.key: skill for skill in matches}.values()
        return [skill for skill in unique if _is_offered(self._rows.of(skill))]

    @cached_property
    def groups(self) -> list[Group]:
        if self.tab == "attributes" and not self.query:
            return [Group("Attributes", list(self._attributes()))]
        groups = (
            (heading, [self._fragment(row) for row in rows]) for heading, rows in self._grouped()
        )
        return [Group(heading, rows) for heading, rows in groups if rows]

    @cached_property
    def _rows(self) -> Rows:
        return Rows(self.loaded.sheet)

    def _attributes(self) -> Iterator[Fragment]:
        sheet = self.loaded.sheet
        if not self.is_creation:
            yield Fragment("row-settled", f"{ROWS}#settled", None)
            return
        for name in ATTRIBUTES:
            yield Fragment(f"row-{name}", f"{ROWS}#attribute", attribute_row(sheet, name), "row")
        unrolled = len(ATTRIBUTES) - len(sheet.attribute_rolls)
        yield Fragment("row-roll-all", f"{ROWS}#roll_all", (unrolled, str(ATTRIBUTE_DICE)))

    def _fragment(self, row: Row) -> Fragment:
        character_id = self.loaded.character.pk if row.links_to_an_entry else None
        return Fragment(f"row-skill-{row.key}", f"{ROWS}#row", row, "row", character_id)

    def _grouped(self) -> Iterator[tuple[str, Sequence[Row]]]:
        if self.query:
            yield "Skills", [self._rows.of(skill) for skill in self.found]
            return
        every = self.loaded.book.catalogue.skills.values()
        skills = (skill for skill in every if (skill.kind, skill.key) not in self.skipped)
        rows = (self._rows.of(skill) for skill in skills if TAB_OF[skill.specifics] == self.tab)
        offered = list(filter(_is_offered, rows))
        if self.tab == "languages":
            yield "Languages", offered
            return
        # The order is fixed as the section opens: rows never jump about under a finger.
        yield f"Your {self.tab}", [row for row in offered if row.held]
        rest = [row for row in offered if not row.held]
        rolled = "Weapon groups" if self.tab == "weapons" else "Percentage skills"
        yield rolled, [row for row in rest if not row.knowledge]
        yield "Knowledge skills", [row for row in rest if row.knowledge]


def _is_offered(row: Row) -> bool:
    return row.held or not row.withdrawn

"""What each column of a table means: as staff say, or as they said before, or else as guessed."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from campaigns.models import Campaign
from campaigns.models.tables import RememberedMapping
from campaigns.tables import limits
from campaigns.tables.cells import shortened
from campaigns.tables.table import Column, Table
from campaigns.tables.tabs import Tab, titles_in_words
from characters.forms import fingerprint
from rulesapp.text.names import fold_name, list_in_words

UNUSED = "unused"


class Meaning(NamedTuple):
    label: str
    may_repeat: bool = False
    # A column with these is settled value by value. They label each thing that a value can mean.
    value_labels: dict[str, str] = {}


class Guess(NamedTuple):
    """A column's likely meaning, or else the question that staff must answer about it."""

    meaning: str = ""
    question: str = ""
    # This is false if the answer for this file says nothing of the next with the same headings.
    lasting: bool = True
    # The page shows this in place of the meaning's label, where it can say more.
    label: str = ""
    # Staff are told this, if the guess is only the likelier of two and they let it stand.
    remark: str = ""


class Purpose(Protocol):
    """What a table is read for."""

    name: str
    campaign: Campaign
    meanings: dict[str, Meaning]
    # `reading.read_tabs` says what this allows.
    free_form: bool

    def recognises(self, cell: str) -> bool:
        """Say whether the cell is a heading or a name that such a table would hold."""

    def find_table(self, tab: Tab) -> Table:
        """Return the tab's columns, under whichever row holds its headings."""

    def guess_columns(self, table: Table) -> list[Guess]:
        """Return a guess for each column, in order."""

    def guess_values(self, column: Column, mapping: "Mapping") -> dict[str, str]:
        """Return a meaning for each different cell, the empty one too, or "" if it is in doubt."""


class OneTabPurpose(Purpose, Protocol):
    def is_wanted(self, tab: Tab) -> bool:
        """Say whether the tab looks like such a table, and not like a tab of notes."""


def obvious_tab_index(tabs: list[Tab], purpose: OneTabPurpose) -> int | None:
    """Return the index of the only tab that could be meant, if there is just one."""
    if len(tabs) == 1:
        return 0
    wanted = [index for index, tab in enumerate(tabs) if purpose.is_wanted(tab)]
    wanted = [index for index in wanted if not tabs[index].hidden] or wanted
    return wanted[0] if len(wanted) == 1 else None


@dataclass
class MappedValue:
    key: str
    cell: str
    guess: str
    meaning: str

    def __str__(self) -> str:
        return f"“{shortened(self.cell)}”" if self.cell else "An empty cell"


@dataclass
class MappedColumn:
    key: str
    column: Column
    guess: Guess
    meaning: str
    is_remembered: bool
    meanings: dict[str, Meaning]
    # The keys are the cells in lower case.
    values: dict[str, MappedValue] = field(default_factory=dict)
    problem: str = ""

    @property
    def value_labels(self) -> dict[str, str]:
        return self.meanings[self.meaning].value_labels if self.meaning else {}

    @property
    def options(self) -> dict[str, str]:
        labels = {key: meaning.label for key, meaning in self.meanings.items()}
        return labels | ({self.guess.meaning: self.guess.label} if self.guess.label else {})

    def meaning_of(self, cell: str) -> str:
        return self.values[cell.casefold()].meaning

    @property
    def values_shown(self) -> list[MappedValue]:
        """A long list, such as one of signatures, shows only the values that were in doubt."""
        values = list(self.values.values())
        if len(values) > limits.VALUES:
            values = [v for v in values if not v.cell or not v.guess or v.meaning != v.guess]
        return values if len(values) <= limits.VALUES else []


class Mapping:
    """One tab's columns with their meanings.

    `answers` holds what staff sent from the page, under the `key` of each column and value.
    """

    def __init__(
        self, purpose: Purpose, tabs: list[Tab], tab_index: int, answers: dict[str, str]
    ) -> None:
        self.purpose, self.tabs, self.answers = purpose, tabs, answers
        self.table = table = purpose.find_table(tabs[tab_index])
        headings = sorted(fold_name(column.heading) for column in table.columns if column.heading)
        self._lookup: dict[str, Any] = {
            "campaign": purpose.campaign,
            "purpose": purpose.name,
            "headings": fingerprint(repr(headings)),
        }
        stored = RememberedMapping.objects.filter(**self._lookup).first()
        self._remembered: dict[str, str] = stored.choices if stored else {}
        guesses = zip(table.columns, purpose.guess_columns(table), strict=True)
        self.columns = [self._map_column(column, guess) for column, guess in guesses]
        for mapped in self.columns:
            self._map_values(mapped)
            mapped.problem = self._problem_with(mapped)

    def columns_meaning(self, *meanings: str) -> list[MappedColumn]:
        return [mapped for mapped in self.columns if mapped.meaning in meanings]

    @property
    def columns_shown(self) -> list[MappedColumn]:
        """Those to settle come first, and those that are not used come last."""
        return sorted(self.columns, key=lambda each: (not each.problem, each.meaning == UNUSED))

    @property
    def summary(self) -> str:
        meanings = self.purpose.meanings
        read = [f"{c.column} as {meanings[c.meaning].label}" for c in self.columns if c.meaning]
        return f"Columns: {'; '.join(read)}." if read else ""

    @property
    def problems(self) -> list[str]:
        return [f"Column {each.column}: {each.problem}" for each in self.columns if each.problem]

    @property
    def remarks(self) -> list[str]:
        """The file's other tabs are never passed over in silence."""
        others = [tab for tab in self.tabs if tab is not self.table.tab]
        if not others:
            return []
        title = titles_in_words([self.table.tab])
        return [f"Only the tab {title} is read, and not {titles_in_words(others)}."]

    def remember(self) -> None:
        """Store what staff settled or changed. The rest is guessed afresh from each file."""
        choices = dict(self._remembered)
        for mapped in self.columns:
            if mapped.guess.lasting and self.table.heading_row:
                settled = [(mapped.key, mapped.guess.meaning, mapped.meaning)]
                settled += [(v.key, v.guess, v.meaning) for v in mapped.values.values()]
                for key, guess, choice in settled:
                    if choice != guess or key in choices:
                        choices[key] = choice
        if choices != self._remembered:
            RememberedMapping.objects.update_or_create({"choices": choices}, **self._lookup)

    def _map_column(self, column: Column, guess: Guess) -> MappedColumn:
        # The key comes from the heading, so that the columns may come in another order next time.
        heading = fold_name(column.heading)
        namesakes = [c.index for c in self.table.columns if fold_name(c.heading) == heading]
        key = f"column-{fingerprint(repr((heading, namesakes.index(column.index))))}"
        meanings = self.purpose.meanings
        meaning = self._choice_by_staff(key, meanings, lasting=guess.lasting) or guess.meaning
        is_remembered = guess.lasting and meaning == self._remembered.get(key)
        return MappedColumn(key, column, guess, meaning, is_remembered, meanings)

    def _map_values(self, mapped: MappedColumn) -> None:
        if not mapped.value_labels:
            return
        for cell, guess in self.purpose.guess_values(mapped.column, self).items():
            folded = cell.casefold()
            # The key holds the guess, since an empty cell means less beside "no" than beside "x".
            key = f"value-{fingerprint(repr((mapped.key, folded, guess)))}"
            choice = self._choice_by_staff(key, mapped.value_labels, lasting=mapped.guess.lasting)
            mapped.values.setdefault(folded, MappedValue(key, cell, guess, choice or guess))

    def _choice_by_staff(self, key: str, allowed: Container[str], *, lasting: bool) -> str:
        """Return what staff say now, or else what they said last time, if anything."""
        choices = (self.answers.get(key, ""), self._remembered.get(key, "") if lasting else "")
        return next((choice for choice in choices if choice in allowed), "")

    def _problem_with(self, mapped: MappedColumn) -> str:
        if not mapped.meaning:
            return mapped.guess.question
        meaning = self.purpose.meanings[mapped.meaning]
        first = self.columns_meaning(mapped.meaning)[0]
        if not meaning.may_repeat and first is not mapped:
            return f"Column {first.column} is “{meaning.label}” too. Only one can be."
        unsettled = [str(value) for value in mapped.values.values() if not value.meaning]
        if unsettled and not mapped.values_shown:
            return f"It has over {limits.VALUES} different values, too many to settle one by one."
        if unsettled:
            either = list_in_words((f"“{label}”" for label in meaning.value_labels.values()), "or")
            return f"{list_in_words(unsettled)} could mean {either}."
        return ""

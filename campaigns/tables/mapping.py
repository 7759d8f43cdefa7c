"""What each column of a table means: as staff say, or as they said before, or else as guessed."""

from collections.abc import Mapping as Answers
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from campaigns.models import Campaign
from campaigns.models.tables import RememberedMapping
from campaigns.tables import limits
from campaigns.tables.table import Column, Table, shortened
from campaigns.tables.tabs import Tab
from characters.forms import fingerprint
from rulesapp.text.names import fold_name, list_in_words

UNUSED = "unused"


class Meaning(NamedTuple):
    label: str
    # Whether several columns may have it.
    repeats: bool = False
    # For a column that is settled value by value: the label of each thing that a value can mean.
    answers: Answers[str, str] = {}


class Guess(NamedTuple):
    # Empty when someone must be asked.
    meaning: str
    question: str = ""
    # False when the answer for this file says nothing of the next with the same headings.
    lasting: bool = True


class Purpose(Protocol):
    """What a table is read for."""

    name: str
    campaign: Campaign
    meanings: dict[str, Meaning]

    def recognises(self, cell: str) -> bool:
        """Whether it is a heading or a name that such a table would hold."""

    def table_in(self, tab: Tab) -> Table:
        """The tab's columns, under whichever row holds its headings."""

    def is_wanted(self, table: Table) -> bool:
        """Whether it looks like such a table, and not like a tab of notes."""

    def guess_columns(self, table: Table) -> list[Guess]:
        """One for each column."""

    def guess_values(self, column: Column, mapping: "Mapping") -> dict[str, str]:
        """An answer for each different cell, the empty one too, or "" where it is not plain."""


@dataclass
class MappedValue:
    key: str
    cell: str
    guess: str
    answer: str
    remembered: bool

    def __str__(self) -> str:
        return f"“{shortened(self.cell)}”" if self.cell else "An empty cell"


@dataclass
class MappedColumn:
    key: str
    column: Column
    guess: Guess
    meaning: str
    remembered: bool
    answers: Answers[str, str]
    # By `value_key`.
    values: dict[str, MappedValue] = field(default_factory=dict)
    problem: str = ""

    def answer_for(self, cell: str) -> str:
        return self.values[value_key(cell)].answer

    @property
    def values_shown(self) -> list[MappedValue]:
        """Of a long list, such as signatures, only those that were not plain."""
        values = list(self.values.values())
        if len(values) > limits.VALUES:
            values = [v for v in values if not v.cell or not v.guess or v.answer != v.guess]
        return values if len(values) <= limits.VALUES else []


def value_key(cell: str) -> str:
    return cell.casefold()


class Mapping:
    """`chosen` holds what staff say, under the `key` of each column and value."""

    def __init__(self, purpose: Purpose, table: Table, chosen: Answers[str, str]) -> None:
        self.purpose, self.table, self._chosen = purpose, table, chosen
        headings = sorted(fold_name(column.heading) for column in table.columns if column.heading)
        self._place: dict[str, Any] = {
            "campaign": purpose.campaign,
            "purpose": purpose.name,
            "headings": fingerprint(repr(headings)),
        }
        stored = RememberedMapping.objects.filter(**self._place).first()
        self._before: dict[str, str] = stored.choices if stored else {}
        guesses = zip(table.columns, purpose.guess_columns(table), strict=True)
        self.columns = [self._column(column, guess) for column, guess in guesses]
        for mapped in self.columns:
            self._add_values(mapped)
            mapped.problem = self._problem(mapped)

    def meaning(self, *meanings: str) -> list[MappedColumn]:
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

    def remember(self) -> None:
        """Only what staff settled or changed. The rest is guessed afresh from each file's cells."""
        choices = dict(self._before)
        for mapped in self.columns:
            if mapped.guess.lasting and self.table.heading_row:
                settled = [(mapped.key, mapped.guess.meaning, mapped.meaning)]
                settled += [(v.key, v.guess, v.answer) for v in mapped.values.values()]
                for key, guess, choice in settled:
                    if choice != guess or key in choices:
                        choices[key] = choice
        if choices != self._before:
            RememberedMapping.objects.update_or_create(**self._place, defaults={"choices": choices})

    def _column(self, column: Column, guess: Guess) -> MappedColumn:
        # By heading, so that the columns may come in another order next time.
        namesakes = [
            c.index for c in self.table.columns if fold_name(c.heading) == fold_name(column.heading)
        ]
        identity = (fold_name(column.heading), namesakes.index(column.index))
        key = f"column-{fingerprint(repr(identity))}"
        meanings = self.purpose.meanings
        meaning, remembered = self._settle(key, guess.meaning, meanings, lasting=guess.lasting)
        answers = meanings[meaning].answers if meaning else {}
        return MappedColumn(key, column, guess, meaning, remembered, answers)

    def _add_values(self, mapped: MappedColumn) -> None:
        guesses = self.purpose.guess_values(mapped.column, self) if mapped.answers else {}
        for cell, guess in guesses.items():
            # With the guess, since an empty cell means less beside "no" than beside "x".
            key = f"value-{fingerprint(repr((mapped.key, value_key(cell), guess)))}"
            settled = self._settle(key, guess, mapped.answers, lasting=mapped.guess.lasting)
            mapped.values.setdefault(value_key(cell), MappedValue(key, cell, guess, *settled))

    def _settle(
        self, key: str, guess: str, allowed: Answers[str, object], *, lasting: bool
    ) -> tuple[str, bool]:
        """The choice that stands, and whether it is the remembered one."""
        before = self._before.get(key, "") if lasting else ""
        choices = (self._chosen.get(key, ""), before)
        choice = next((each for each in choices if each in allowed), guess)
        return choice, bool(before) and choice == before

    def _problem(self, mapped: MappedColumn) -> str:
        if not mapped.meaning:
            return mapped.guess.question
        meaning = self.purpose.meanings[mapped.meaning]
        first = self.meaning(mapped.meaning)[0]
        if not meaning.repeats and first is not mapped:
            return f"Column {first.column} is “{meaning.label}” too. Only one can be."
        unsettled = [str(value) for value in mapped.values.values() if not value.answer]
        if unsettled and not mapped.values_shown:
            return f"It has over {limits.VALUES} different values, too many to settle one by one."
        if unsettled:
            either = list_in_words((f"“{label}”" for label in meaning.answers.values()), "or")
            return f"{list_in_words(unsettled)} could mean {either}."
        return ""

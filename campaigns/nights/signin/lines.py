"""From a mapped sign-in list to a line for each who came, and an account of the other rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from campaigns.nights.signin import headings, marks, meanings
from campaigns.nights.signin.purpose import SignInList
from campaigns.tables.cells import parse_number, shortened, words_of
from campaigns.tables.mapping import MappedColumn, Mapping
from campaigns.tables.tabs import NO_VALUE
from characters.limits import DETAIL
from rulesapp.text.names import first_few_in_words, list_in_words
from rulesapp.text.phrasing import count_in_words

NO_BONUS = ("", "-", "–", "—")
MOST_ABSENT_NAMED = 8


class Line(NamedTuple):
    """What one row says of someone, as it was written."""

    row: int
    character: str
    player: str
    # This is empty for the campaign's usual award.
    award: str = ""
    bonuses: tuple[str, ...] = ()
    # This says why the row may not count.
    doubt: str = ""

    @property
    def name(self) -> str:
        return self.character or self.player


@dataclass
class SortedRows:
    lines: list[Line] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    other_days: list[date] = field(default_factory=list)
    total_rows: list[int] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        remarks = [f"Row {row} is taken for a total, and left out." for row in self.total_rows[:3]]
        if self.other_days:
            first, last = min(self.other_days), max(self.other_days)
            span = f"{first} to {last}" if first < last else first
            rows = count_in_words(len(self.other_days), "row")
            remarks.append(f"Left out: {rows} of other dates ({span}).")
        if self.absent:
            remarks.append(f"Absent: {first_few_in_words(self.absent, MOST_ABSENT_NAMED)}.")
        return remarks


def sort_rows(mapping: Mapping, purpose: SignInList) -> SortedRows:
    """The mapping must have no problems."""
    found = SortedRows()
    for index in range(len(mapping.table.row_numbers)):
        _Row(mapping, purpose, index).add_to(found)
    return found


@dataclass
class _Row:
    mapping: Mapping
    purpose: SignInList
    index: int

    def add_to(self, found: SortedRows) -> None:
        line = self._read_line()
        if self._is_total(line):
            found.total_rows.append(line.row)
        elif not line.name and not self._stands_for_someone(line):
            return
        elif day := self._other_day():
            found.other_days.append(day)
        elif doubt := next(self._doubts(line), ""):
            found.lines.append(line._replace(doubt=doubt))
        elif marks.ABSENT in self._attendance_marks():
            found.absent.append(shortened(line.name) or f"row {line.row}")
        else:
            found.lines.append(line)

    def _cells_of(self, *wanted: str) -> Iterator[tuple[MappedColumn, str]]:
        for mapped in self.mapping.columns_meaning(*wanted):
            yield mapped, mapped.column.cells[self.index]

    def _text_of(self, *wanted: str) -> str:
        cells = (cell for meaning in wanted for _, cell in self._cells_of(meaning))
        return " ".join(filter(None, cells))[:DETAIL]

    def _read_line(self) -> Line:
        character = self._text_of(meanings.CHARACTER)
        player = self._text_of(meanings.PLAYER) or self._text_of(meanings.FIRST, meanings.LAST)
        either, directory = self._text_of(meanings.EITHER), self.purpose.directory
        if directory.is_player(either) and not directory.is_character(either):
            player = player or either
        else:
            character = character or either
        row = self.mapping.table.row_numbers[self.index]
        if whole := self._text_of(meanings.WHOLE):
            return Line(row, character, player, whole)
        return Line(row, character, player, self._text_of(meanings.BASE), self._bonuses())

    def _bonuses(self) -> tuple[str, ...]:
        return tuple(c[:DETAIL] for _, c in self._cells_of(meanings.BONUS) if c not in NO_BONUS)

    def _is_total(self, line: Line) -> bool:
        if any(map(self.purpose.directory.knows, (line.character, line.player))):
            return False
        first = next(filter(None, self.mapping.table.tab.rows[line.row - 1]))
        words = words_of(line.name or first)
        return bool(words) and words <= headings.TOTAL

    def _stands_for_someone(self, line: Line) -> bool:
        """A row without a name still does if it has a mark, a date or an award."""
        attendance = self._cells_of(meanings.ATTENDANCE)
        is_marked = any(cell and each.meaning_of(cell) == marks.CAME for each, cell in attendance)
        is_dated = any(self._days_in(each, cell) for each, cell in self._cells_of(*meanings.DATES))
        return is_marked or is_dated or any(map(parse_number, (line.award, *line.bonuses)))

    def _days_in(self, mapped: MappedColumn, cell: str) -> set[date]:
        return self.purpose.calendar.days_meant(cell, meanings.DATES[mapped.meaning])

    def _other_day(self) -> date | None:
        for mapped, cell in self._cells_of(*meanings.DATES):
            if (days := self._days_in(mapped, cell)) and self.purpose.calendar.day not in days:
                return min(days & self.purpose.calendar.game_days or days)
        return None

    def _attendance_marks(self) -> dict[str, MappedColumn]:
        """Return each thing that is said of whether they came, with a column that says it."""
        said = {each.meaning_of(cell): each for each, cell in self._cells_of(meanings.ATTENDANCE)}
        for mapped, cell in self._cells_of(*meanings.DATES):
            if not cell and mapped.column.heading_words & headings.PRESENT:
                said[marks.ABSENT] = mapped
        return said

    def _doubts(self, line: Line) -> Iterator[str]:
        used = (*meanings.NAMES, meanings.WHOLE, meanings.BASE, meanings.BONUS)
        if any(cell == NO_VALUE for _, cell in self._cells_of(*used)):
            yield "A formula was saved without its result. Open the file and save it again."
        said = self._attendance_marks()
        if len(said) > 1:
            came, absent = said[marks.CAME].column, said[marks.ABSENT].column
            yield f"Column {came} says that they came, and column {absent} that they did not."
        if marks.ABSENT in said:
            if any(map(parse_number, self._bonuses())):
                yield "They are not marked as having come, but have a bonus."
            return
        for mapped, cell in self._cells_of(*meanings.DATES):
            days = self._days_in(mapped, cell)
            if not days:
                what = f"“{shortened(cell)}” is not a date" if cell else "There is no date"
                yield f"{what} in column {mapped.column}."
            elif len(days) > 1:
                yield f"“{shortened(cell)}” could be {list_in_words(map(str, sorted(days)), 'or')}."

"""A sign-in list, as the table reader needs to know it."""

from itertools import pairwise

from campaigns.models.nights import GameNight
from campaigns.nights.signin import headings, marks, meanings
from campaigns.nights.signin.days import GameCalendar
from campaigns.nights.signin.directory import Directory
from campaigns.nights.signin.weighing import Weigher
from campaigns.tables import limits
from campaigns.tables.cells import is_number, words_of
from campaigns.tables.mapping import Guess, Mapping
from campaigns.tables.table import Column, Table, table_under_row
from campaigns.tables.tabs import Rows, Tab


class SignInList:
    name = "sign-in"
    meanings = meanings.MEANINGS
    free_form = False

    def __init__(self, game: GameNight) -> None:
        self.campaign = game.campaign
        self.directory, self.calendar = Directory(game.campaign), GameCalendar(game)

    def recognises(self, cell: str) -> bool:
        return self.directory.knows(cell) or headings.is_heading(cell)

    def find_table(self, tab: Tab) -> Table:
        return table_under_row(tab, self._heading_row(tab.rows[: limits.TITLE_ROWS]))

    def is_wanted(self, tab: Tab) -> bool:
        headed = (c for c in self.find_table(tab).columns if headings.is_of_names(c.heading))
        return any(map(self._has_a_name, tab.rows)) or any(column.values for column in headed)

    def guess_columns(self, table: Table) -> list[Guess]:
        return Weigher(table, self.directory, self.calendar).guess_all()

    def guess_values(self, column: Column, mapping: Mapping) -> dict[str, str]:
        """Nobody is asked about a cell in a row of units or totals."""
        names = [each.column.cells for each in mapping.columns_meaning(*meanings.NAMES)]
        rows = zip(column.cells, *names, strict=True)
        of_people = {cell for cell, *name in rows if words_of(" ".join(name)) - headings.TOTAL}
        return {
            cell: guess if guess or cell in of_people else marks.ABSENT
            for cell, guess in marks.guess_marks(column).items()
        }

    def _heading_row(self, rows: Rows) -> int:
        """Return the likeliest row above the first name that the campaign knows, or 0 for none."""
        first = next((n for n, row in enumerate(rows) if self._has_a_name(row)), len(rows))
        merits = {n: self._merit_as_headings(row) for n, row in enumerate(rows[:first], 1) if row}
        if headed := [n for n in merits if merits[n][0]]:
            return max(reversed(headed), key=merits.__getitem__)
        # The headings may be in words that we don't know, but a misspelt name is no heading.
        unlike = [n for n in merits if not any(map(self._is_like_data, rows[n - 1]))]
        return max(unlike, key=merits.__getitem__, default=0)

    def _merit_as_headings(self, row: list[str]) -> tuple[int, bool, int]:
        """A title can hold a heading's word, and so can a stranger's row, but they hold fewer."""
        known = sum(map(headings.is_heading, row))
        if any(marks.is_mark(cell) and not headings.is_heading(cell) for cell in row):
            known = 0
        return known, any(map(headings.is_of_names, row)), sum(map(bool, row))

    def _has_a_name(self, row: list[str]) -> bool:
        cells = [cell for cell in row if cell and not headings.is_of_names(cell)]
        joined = (f"{first} {last}" for first, last in pairwise(cells))
        return any(map(self.directory.knows, cells)) or any(map(self.directory.is_player, joined))

    def _is_like_data(self, cell: str) -> bool:
        return is_number(cell) or self.directory.resembles_a_name(cell)

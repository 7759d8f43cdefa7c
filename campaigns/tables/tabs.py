"""What every kind of file is read into: tabs, each holding rows of text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaigns.tables import limits
from campaigns.tables.cells import tidy_lines
from rulesapp.text.names import list_in_words

Rows = list[list[str]]

# This stands for a formula that was saved without being worked out.
NO_VALUE = "#NO VALUE!"
TOO_FAR = (
    f"The table reaches past {limits.ROWS:,} rows, {limits.COLUMNS} columns, {limits.CELLS:,} "
    f"cells or {limits.LETTERS:,} letters. Copy the part that you need into a new file."
)
TOO_MANY_TABS = f"The file has over {limits.TABS:,} tabs."


class Unreadable(Exception):
    """The file as a whole cannot be used. The message says why."""


class Tab(NamedTuple):
    """A workbook's sheet, or a file of text."""

    title: str
    rows: Rows
    hidden: bool = False
    # Only xlsx files tell of these. They count from 0.
    hidden_columns: Sequence[int] = ()

    def without_line_breaks(self) -> "Tab":
        return self._replace(rows=[[cell.replace("\n", " ") for cell in row] for row in self.rows])


def tidy_rows(rows: Iterable[Sequence[str]]) -> Rows:
    """Tidy each cell, and drop the empty cells that end a row and the empty rows that end a tab."""
    kept: Rows = []
    cells = 0
    for number, row in enumerate(rows, 1):
        texts = [tidy_lines(cell) for cell in row] if any(row) else []
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            cells += len(texts)
            if number > limits.ROWS or len(texts) > limits.COLUMNS or cells > limits.CELLS:
                raise Unreadable(TOO_FAR)
            kept += [[] for _ in range(number - len(kept) - 1)] + [texts]
    return kept


def titles_in_words(tabs: Iterable[Tab]) -> str:
    return list_in_words(f"“{tab.title}”{' (hidden)' if tab.hidden else ''}" for tab in tabs)

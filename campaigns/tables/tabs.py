"""What every kind of file is read into: tabs, each holding rows of text."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaigns.tables import limits
from rulesapp.text.names import tidy_line

Rows = list[list[str]]

# Stands for a formula that was saved without being worked out.
NO_VALUE = "#NO VALUE!"
TOO_FAR = (
    f"The table reaches past {limits.ROWS:,} rows, {limits.COLUMNS} columns or "
    f"{limits.CELLS:,} cells. Copy the part that you need into a new file."
)


class Unreadable(Exception):
    """The file as a whole cannot be used. The message says why."""


class Tab(NamedTuple):
    """A workbook's sheet, or a file of text."""

    title: str
    rows: Rows
    hidden: bool = False


def tidy_rows(rows: Iterable[Sequence[str]]) -> Rows:
    """Without the empty cells at the end of a row, or the empty rows at the end."""
    kept: Rows = []
    cells = 0
    for number, row in enumerate(rows, 1):
        texts = [tidy_cell(cell) for cell in row] if any(row) else []
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            cells += len(texts)
            if number > limits.ROWS or len(texts) > limits.COLUMNS or cells > limits.CELLS:
                raise Unreadable(TOO_FAR)
            kept += [[] for _ in range(number - len(kept) - 1)] + [texts]
    return kept


def tidy_cell(cell: str) -> str:
    """One line, without the characters that nobody can see."""
    line = tidy_line(cell)
    if line.isprintable():
        return line
    return tidy_line("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf", "Cs")))

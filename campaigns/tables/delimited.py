"""From CSV, or rows pasted from a spreadsheet, to rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from campaigns.tables import limits
from campaigns.tables.cells import tidy_cell
from campaigns.tables.tabs import TOO_FAR, Rows, Unreadable, tidy_rows

# The tab is first, so that in a list of one column a comma is part of a name.
SEPARATORS = "\t,;|"
# Excel may add a line that names the separator, and a table copied from a chat has a fence.
NOT_A_ROW = re.compile(r"^(?:sep=.|```\w*)[ \t]*$", re.MULTILINE | re.IGNORECASE)
# In a sentence or a list a space follows the comma, or else it is within a number.
BETWEEN_CELLS = re.compile(r"\t|[;|](?! )|,(?! |\d{3}\b|$)|,,")
WIDE_GAP = re.compile(r"\t| {2,}| \| ")
OPENS_A_CELL = re.compile(r'(?:^|[,;|\t] ?)"[^"]*$')
NUMBER_AS_A_CELL = re.compile(r"[,;|] \d+ ?(?:[,;|]|$)")

# It says whether a cell is a heading or a name that the reader's caller expects.
Recognises = Callable[[str], bool]


def read_delimited(text: str, recognises: Recognises) -> Rows:
    text = NOT_A_ROW.sub("", io.StringIO(text, newline=None).read())
    separator = max(SEPARATORS, key=lambda each: _separator_score(text, each, recognises))
    # The blank line added here comes back as a row of its own, unless an open quote swallows it.
    padded = text.rstrip(f"{separator} \n") + "\n\n"
    *rows, last = islice(_split_rows(padded, separator), limits.ROWS + 2)
    if len(rows) > limits.ROWS:
        raise Unreadable(TOO_FAR)
    if last:
        raise Unreadable(f'Row {len(rows) + 1} opens a quotation mark (") that is never closed.')
    return tidy_rows(rows)


def read_table_or_lines(text: str, recognises: Recognises) -> Rows:
    """Text that is no table gives a row for each line, with a new cell after each wide gap."""
    lines = io.StringIO(NOT_A_ROW.sub("", text), newline=None).read().split("\n")
    if _is_table([line for line in lines[: limits.TITLE_ROWS * 2] if line.strip()]):
        return read_delimited(text, recognises)
    return tidy_rows(WIDE_GAP.split(line.strip(" ")) for line in lines)


def _is_table(lines: list[str]) -> bool:
    if any(line.count('"') % 2 and OPENS_A_CELL.search(line) for line in lines):
        return True  # A quoted cell goes on in the next line.
    if sum(bool(BETWEEN_CELLS.search(line)) for line in lines) * 2 >= len(lines):
        return True
    # A table that was typed by hand has a space after each separator, but numbers as whole cells.
    return sum(bool(NUMBER_AS_A_CELL.search(line)) for line in lines) * 4 >= len(lines)


def _separator_score(text: str, separator: str, recognises: Recognises) -> tuple[int, int]:
    """Count the cells at the top that make sense when split there, and then the rows that split."""
    top = "\n".join(text.split("\n", limits.TITLE_ROWS)[: limits.TITLE_ROWS])
    rows = [row[: limits.COLUMNS] for row in _split_rows(top, separator)]
    known = sum(recognises(tidy_cell(cell)) for cell in chain.from_iterable(rows))
    return known, sum(len(row) > 1 for row in rows)


def _split_rows(text: str, separator: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    except csv.Error:
        raise Unreadable("A cell is far too long. Is a quotation mark left open?") from None

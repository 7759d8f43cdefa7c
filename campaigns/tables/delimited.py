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

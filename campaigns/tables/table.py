"""A tab's rows as columns under their headings."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from campaigns.tables.tabs import Tab
from rulesapp.text.names import fold_name

SAMPLES = 3
LONGEST_QUOTE = 60


def words_of(text: str) -> set[str]:
    """In lower case. "#" counts as a word, since it heads a column of numbers."""
    return set(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", text).casefold()))


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    cells: list[str]

    def __str__(self) -> str:
        return f"“{shortened(self.heading)}”" if self.heading else self.letters

    @property
    def letters(self) -> str:
        """As a spreadsheet names it: A to Z, then AA."""
        first, last = divmod(self.index, 26)
        return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]

    @cached_property
    def words(self) -> set[str]:
        return words_of(self.heading)

    @cached_property
    def values(self) -> list[str]:
        """Each different thing that is written in it, in order."""
        return list(dict.fromkeys(filter(None, self.cells)))

    @property
    def samples(self) -> list[str]:
        return [shortened(value) for value in self.values[:SAMPLES]]


@dataclass(frozen=True)
class Table:
    tab: Tab
    # Counted from 1, as in a spreadsheet. 0 for a table without headings.
    heading_row: int
    row_numbers: list[int]
    columns: list[Column]


def table_under(tab: Tab, heading_row: int) -> Table:
    headings = tab.rows[heading_row - 1] if heading_row else []
    # The headings come again where two pages were pasted together.
    again = [fold_name(heading) for heading in headings]
    numbered = enumerate(tab.rows[heading_row:], heading_row + 1)
    rows = {n: row for n, row in numbered if row and list(map(fold_name, row)) != again}
    columns = [
        Column(index, _cell_at(headings, index), [_cell_at(row, index) for row in rows.values()])
        for index in range(max(map(len, [headings, *rows.values()])))
    ]
    return Table(tab, heading_row, list(rows), [c for c in columns if c.heading or c.values])


def _cell_at(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""

"""A tab's rows as columns under their headings."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from string import ascii_uppercase

from campaigns.tables.cells import shortened, words_of
from campaigns.tables.tabs import Tab
from rulesapp.text.names import fold_name

SAMPLES = 3


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    heading: str
    cells: list[str]

    def __str__(self) -> str:
        return f"“{shortened(self.heading)}”" if self.heading else self.letters

    @property
    def letters(self) -> str:
        return column_letters(self.index)

    @cached_property
    def heading_words(self) -> set[str]:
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
    # Rows are counted from 1, as in a spreadsheet. This is 0 if there are no headings.
    heading_row: int
    row_numbers: list[int]
    columns: list[Column]


def column_letters(index: int) -> str:
    """Return the name that a spreadsheet gives a column: A to Z, then AA."""
    first, last = divmod(index, 26)
    return (column_letters(first - 1) if first else "") + ascii_uppercase[last]


def table_under_row(tab: Tab, heading_row: int) -> Table:
    headings = tab.rows[heading_row - 1] if heading_row else []
    # The headings come again where two pages were pasted together.
    folded_headings = list(map(fold_name, headings))
    numbered = enumerate(tab.rows[heading_row:], heading_row + 1)
    rows = {n: row for n, row in numbered if row and list(map(fold_name, row)) != folded_headings}
    transposed = zip_longest(headings, *rows.values(), fillvalue="")
    columns = [
        Column(index, heading, cells)
        for index, (heading, *cells) in enumerate(transposed)
        if heading or any(cells)
    ]
    return Table(tab, heading_row, list(rows), columns)

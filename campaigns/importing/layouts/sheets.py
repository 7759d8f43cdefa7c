"""Finding the sheets in a tab or a pasted text, and the name of each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from campaigns.importing import limits
from campaigns.importing.layouts.records import NOTES, Layout, Record, check_cast_size
from campaigns.importing.layouts.sheet_cells import CellReader
from campaigns.importing.layouts.wrapping import with_wrapped_lines_joined
from campaigns.importing.text import labels
from campaigns.importing.text.labels import Field
from campaigns.importing.text.vocabulary import Vocabulary
from campaigns.tables.tabs import Rows, Tab

DECORATION = re.compile(r"^(?:#+ |={2,}|-{2,})|\*\*(?=[^\s*])|(?<=[^\s*])\*\*|(?:={2,}|-{2,})$")
FORM_TITLE = re.compile(r"\W*\bcharacter (?:sheet|record)\b\W*(?:for )?", re.IGNORECASE)
PLAYED_BY = re.compile(
    r"(?P<name>.{1,80}?)\W+(?:played by|player:) (?P<player>[^)]+)\)?", re.IGNORECASE
)
UNNAMED_TAB = re.compile(r"(?:sheet|tab|table|feuille|tabelle)? ?\d*", re.IGNORECASE)
FILE_SUFFIX = re.compile(r"\.(?:csv|tsv|txt)$", re.IGNORECASE)


def read_sheets(tab: Tab, vocabulary: Vocabulary) -> Layout | None:
    """A tab may hold several sheets, each of which begins with its name."""
    rows = [[DECORATION.sub("", cell).strip() for cell in row] for row in tab.rows]
    parts, records = list(_sheets_within(with_wrapped_lines_joined(rows, vocabulary))), []
    title = "" if len(parts) > 1 or UNNAMED_TAB.fullmatch(tab.title) else tab.title
    for number, part in enumerate(parts, 1):
        if sum(len(row) - row.count("") for row in part) > limits.CELLS_OF_A_SHEET:
            return None
        place = [f"sheet {number}"] * (len(parts) > 1) + [f"tab “{tab.title}”"] * bool(tab.title)
        reader = CellReader(part, vocabulary, Record("", " of ".join(place) or "the sheet"))
        record = reader.read()
        _settle_name(record, reader.lines.titles, FILE_SUFFIX.sub("", title))
        if record.attributes and not labels.is_no_character(record.name):
            records.append(record)
            check_cast_size(len(records))
    return Layout(records) if records else None


def _sheets_within(rows: Rows) -> Iterator[Rows]:
    lefts: dict[int, list[int]] = {}
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell and _begins_a_sheet(cell, row[c + 1 : c + 3]):
                lefts.setdefault(r, []).append(c)
    tops = list(lefts) or [0]
    for named, (top, bottom) in zip(tops, pairwise([0, *tops[1:], len(rows)]), strict=True):
        for left, right in pairwise([0, *lefts.get(named, [])[1:], None]):
            yield [row[left:right] for row in rows[top:bottom]]


def _begins_a_sheet(cell: str, beside: list[str]) -> bool:
    """A "Name" may also head a list of skills or contacts, but then more headings follow it."""
    label, _, value = cell.partition(":")
    if labels.field_named(label) != Field.NAME:
        return False
    value = value.strip() or next(filter(None, beside), "")
    return bool(value) and not labels.field_named(value) and not labels.role_of(value)


def _settle_name(record: Record, titles: list[str], tab_title: str) -> None:
    """A sheet that has no label for its name goes by its tab, or by the line at its top."""
    titles = [title for line in titles if (title := FORM_TITLE.sub("", line))]
    fuller = (title for title in titles if tab_title.casefold() in title.casefold())
    record.name = record.name or next(fuller, tab_title)
    for title in titles:
        if title != record.name:
            record.add(NOTES, title)
            if found := PLAYED_BY.fullmatch(title):
                record.add("Player", found["player"])
    if found := PLAYED_BY.fullmatch(record.name):
        record.name = found["name"]
        record.add("Player", found["player"])

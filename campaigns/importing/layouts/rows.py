"""Finding the tables in a tab. Each has a row for each character, or a row for each trait."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest

from campaigns.importing.layouts.character_rows import CharacterRows
from campaigns.importing.layouts.headings import (
    is_heading_row,
    joined_headings,
)
from campaigns.importing.layouts.records import Layout, Part
from campaigns.importing.layouts.trait_rows import read_trait_rows, trait_column
from campaigns.importing.limits import DIFFERENT_LABELS
from campaigns.importing.text import labels
from campaigns.importing.text.labels import Field, Role
from campaigns.importing.text.levels import is_mark, parse_level
from campaigns.importing.text.vocabulary import Takes, Vocabulary
from campaigns.tables import limits
from campaigns.tables.table import column_letters
from campaigns.tables.tabs import Rows, Tab

NAME_AMONG_FIRST = 4
HEADS_NAMES = (Field.NAME, Field.PLAYER, Field.TRAITS)


def read_rows(tab: Tab, vocabulary: Vocabulary, *, turned: bool = False) -> Layout | None:
    """With `turned`, the characters go across the tab, and the headings down its side."""
    if turned and sum(map(any, tab.rows)) > 2 * DIFFERENT_LABELS:
        return None  # No cast has so many headings.
    rows = [list(column) for column in zip_longest(*tab.rows, fillvalue="")] if turned else tab.rows
    layout = Layout([])
    for part in _parts(rows, vocabulary, turned=turned):
        name = _name_column(part, vocabulary)
        if name is None:
            return None
        for index in set(() if turned else tab.hidden_columns) & set(range(len(part.headings))) - {
            name
        }:
            part.headings[index] = _heading_if_hidden(part.headings[index], vocabulary)
        layout.name_heading = part.headings[name] or layout.name_heading
        if (trait := trait_column(part, name, vocabulary)) is not None:
            layout.records += read_trait_rows(part, name, trait, vocabulary)
        else:
            CharacterRows(part, name, vocabulary).read_into(layout)
    return layout if layout.records else None


def _heading_if_hidden(heading: str, vocabulary: Vocabulary) -> str:
    """Skills are hidden to save room, but notes and hitches to keep them from the players."""
    field, own = labels.field_of(heading), labels.own_heading(heading)
    is_unknown = not (field or vocabulary.is_label(own) or vocabulary.terms_with_detail(own))
    is_secret = is_unknown or field in (Field.NOTE, Field.BACKGROUND, Field.HITCHES)
    return f"{labels.STAFF_ONLY}{labels.UNDER}{heading}" if heading and is_secret else heading


def _parts(rows: Rows, vocabulary: Vocabulary, *, turned: bool) -> Iterator[Part]:
    width = max(map(len, rows))
    tops = enumerate(rows[: limits.TITLE_ROWS])
    first = next((n for n, row in tops if is_heading_row(row, vocabulary)), None)
    starts = [] if first is None else [first]
    for n in range(len(rows) if first is None else first + 2, len(rows)):
        has_name = any(
            labels.field_named(cell) == Field.NAME for cell in rows[n][:NAME_AMONG_FIRST] if cell
        )
        if has_name and is_heading_row(rows[n], vocabulary):
            starts.append(n)
    # Rows of traits can be told from their cells alone, so they need no headings.
    for start, end in pairwise([*starts, len(rows)] if starts else [-1, len(rows)]):
        headings, body = _headings_at(rows, start, vocabulary) if starts else ([], 0)
        places = {
            f"column {column_letters(n)}" if turned else f"row {n + 1}": _padded(rows[n], width)
            for n in range(body, end)
            if any(rows[n])
        }
        if places:
            yield Part(_padded(headings, width), places)


def _headings_at(rows: Rows, start: int, vocabulary: Vocabulary) -> tuple[list[str], int]:
    """Return the headings, and the index of the first row below them."""
    row, below = rows[start], rows[start + 1] if start + 1 < len(rows) else []
    # The heading of the names may be in either row.
    names = (
        n
        for each in (row, below)
        for n, c in enumerate(each)
        if labels.field_named(c) == Field.NAME
    )
    name_below = _padded(below, len(row))[next(names, 0)]
    if labels.bare_role_of(name_below) == Role.KIND:
        # The row below says which kind of trait each heading is.
        return joined_headings(below, row, vocabulary), start + 2
    is_second_row = not name_below or labels.field_named(name_below) in HEADS_NAMES
    if is_second_row and (
        is_heading_row(below, vocabulary) or _heads_details(row, below, vocabulary)
    ):
        return joined_headings(row, below, vocabulary), start + 2
    above = rows[start - 1] if start else []
    has_sections = any(vocabulary.is_label(cell) for cell in above)
    is_title = not has_sections or any(map(parse_level, above))
    return joined_headings([] if is_title else above, row, vocabulary), start + 1


def _heads_details(row: list[str], below: list[str], vocabulary: Vocabulary) -> bool:
    """Say whether the row below has no levels, and a specialty such as "Pistol" under "Guns"."""
    traits = (vocabulary.trait_named(top) for top, own in zip(row, below, strict=False) if own)
    has_details = any(each and each.takes in (Takes.SPECIALTY, Takes.CHOICE) for each in traits)
    return has_details and not any(map(parse_level, below))


def _name_column(part: Part, vocabulary: Vocabulary) -> int | None:
    """Return None unless some column holds names, as no column of a single sheet does."""
    fields = [labels.field_of(heading) for heading in part.headings]
    headed = [n for n, field in enumerate(fields) if field == Field.NAME]
    # Beside "Character", "Name" is the player's.
    headed.sort(key=lambda n: part.headings[n].casefold() in ("name", "who"))
    first_few = enumerate(fields[:NAME_AMONG_FIRST])
    for index in headed[:1] or [n for n, field in first_few if field in (None, *labels.LISTS)]:
        cells = [row[index] for row in part.rows.values() if sum(map(bool, row)) > 1]
        names = [cell for cell in cells if cell and not labels.is_no_character(cell)]
        is_sparse = not headed and any(part.headings) and len(names) * 2 < len(cells)
        if names and not is_sparse and _are_names(names, vocabulary):
            is_table = any(part.headings) or trait_column(part, index, vocabulary) is not None
            return index if is_table else None
    return None


def _are_names(cells: list[str], vocabulary: Vocabulary) -> bool:
    """A character may be called "Knife" or "V", but none is called "Might" or "Skills"."""
    others = [c for c in cells if vocabulary.is_label(c) or is_mark(c) or c[0].isdigit()]
    is_of_a_sheet = any(
        labels.field_named(cell) in (Field.SKILLS, Field.ATTRIBUTES, Field.HITCHES)
        or (len(cell) > 2 and bool(vocabulary.attribute_named(cell)))
        for cell in others
    )
    return not is_of_a_sheet and (
        len(others) * 2 <= len(cells) or (not is_mark(cells[0]) and len(cells) == 1)
    )


def _padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))

"""Finding the headings in a sign-in spreadsheet, and reading the lines under them."""

from collections.abc import Callable
from typing import NamedTuple

from campaigns.games.signin import cells, limits
from campaigns.games.signin.cells import Rows, Unreadable
from rulesapp.names import fold, listed

HEADINGS = {
    "character": "Character",
    "characters": "Character",
    "charactername": "Character",
    "charactersname": "Character",
    "player": "Player",
    "players": "Player",
    "playername": "Player",
    "playersname": "Player",
    "xp": "XP",
}
# The tab is first, so that in a list of one column a comma is part of a name.
DELIMITERS = "\t,;|"
NO_HEADING = (
    "No column is headed Character or Player. Put one of those above the names, "
    f"within the first {limits.TITLE_ROWS} rows."
)


class Line(NamedTuple):
    row: int
    character: str
    player: str
    xp: str


def read_lines(data: bytes, *, is_known: Callable[[Line], bool]) -> list[Line]:
    if len(data) > limits.BYTES:
        raise Unreadable(f"The file is over {limits.MEGABYTES} MB, too big for a sign-in list.")
    if not data.strip():
        raise Unreadable("The file is empty.")
    if cells.is_workbook(data):
        tables = [_the_sheet(cells.worksheets(data))]
    else:
        tables = [_table(text) for text in cells.decodings(data)]
    readings = [lines for lines in map(_lines, tables) if lines is not None]
    if not readings:
        raise Unreadable(NO_HEADING)
    # The bytes of "Inès" are good Chinese too. Only the campaign's names can tell which is meant.
    lines = max(readings, key=lambda reading: sum(map(is_known, reading)))
    if not lines:
        raise Unreadable("There are no names under the heading.")
    return lines


def _the_sheet(sheets: dict[str, Rows]) -> Rows:
    headed = {title: rows for title, rows in sheets.items() if _lines(rows)}
    if len(headed) > 1:
        titles = listed(f"“{title}”" for title in headed)
        raise Unreadable(f"The sheets {titles} each hold names. Save this game's alone, as CSV.")
    return next(iter((headed or sheets).values()), [])


def _table(text: str) -> Rows:
    """Split wherever that gives the best headings."""
    merit = {d: max(map(_merit, cells.first_rows(text, d)), default=()) for d in DELIMITERS}
    best = max(merit, key=merit.__getitem__)
    return cells.csv_rows(text, best) if any(merit[best]) else []


def _headings(row: list[str]) -> list[str | None]:
    return [HEADINGS.get(fold(cell).removesuffix(":")) for cell in row]


def _merit(row: list[str]) -> tuple[int, int, int]:
    """How much like the row of headings it is, next to a title that only says "Players"."""
    found = set(_headings(row)) - {None}
    return (len(found), sum(map(bool, row)), len(row)) if found - {"XP"} else (0, 0, 0)


def _lines(rows: Rows) -> list[Line] | None:
    top = max(rows[: limits.TITLE_ROWS], key=_merit, default=[])
    if not any(_merit(top)):
        return None
    headings, start = _headings(top), rows.index(top) + 1
    for heading in ("Character", "Player", "XP"):
        if headings.count(heading) > 1:
            raise Unreadable(f"Row {start} has two columns headed {heading}. Rename one.")
    lines = []
    for number, row in enumerate(rows[start:], start + 1):
        under = dict(zip(headings, row, strict=False))
        values = [under.get(heading, "") for heading in ("Character", "Player", "XP")]
        if cells.NO_VALUE in values:
            raise Unreadable(
                f"Row {number} has a formula that was saved without its result. "
                "Open the file in a spreadsheet program and save it again, or type the value in."
            )
        # The headings come again where two pages were pasted together.
        if any(values) and row != top:
            lines.append(Line(number, *values))
    return lines

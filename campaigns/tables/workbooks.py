"""From xlsx, ods or xls to tabs."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from campaigns.tables import limits, workbook_process
from campaigns.tables.cells import tidy_cell
from campaigns.tables.tabs import NO_VALUE, TOO_FAR, Tab, Unreadable, tidy_rows

SAVE_AGAIN = "Save it again as .xlsx or CSV, with no password."
DAMAGED = f"The file is damaged, or is no spreadsheet. {SAVE_AGAIN}"
HAS_FORMULA = re.compile(rb"<(\w+:)?f[ >]")
HIDDEN_COLUMNS = re.compile(rb'<col [^<>]{0,200}hidden="(?:1|true)"[^<>]{0,200}>')
ADDRESS = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")


def read_workbook(data: bytes) -> list[Tab]:
    """A formula gives the value that was saved with it."""
    allowed = (str(limits.WORKBOOK_MEMORY), str(limits.CELLS))
    try:
        done = subprocess.run(  # noqa: S603 (the arguments are our own)
            [sys.executable, "-P", workbook_process.__file__, *allowed],
            input=data,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Unreadable(f"The workbook takes too long to read. {SAVE_AGAIN}") from None
    # A process that runs out of memory is ended by a signal.
    if done.returncode == workbook_process.TOO_BIG or done.returncode < 0:
        raise Unreadable(TOO_FAR)
    if done.returncode:
        raise Unreadable(DAMAGED)
    sheets = json.loads(done.stdout)
    return [Tab(tidy_cell(title), tidy_rows(rows), hidden) for title, rows, hidden in sheets]


def mark_missing_results(tabs: list[Tab], archive: ZipFile) -> None:
    """Put NO_VALUE wherever an xlsx file holds a formula without its result.

    Programs that write a workbook without calculating it leave these. calamine reads them as empty.
    """
    rows_of = {tab.title: tab.rows for tab in tabs}
    for title, xml in _titles_and_xml_of_sheets(archive):
        rows = rows_of.get(title, [])
        for row, column in _places_of_missing_results(xml):
            if row >= limits.ROWS or column >= limits.COLUMNS:
                raise Unreadable(TOO_FAR)
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = NO_VALUE


def with_hidden_columns(tabs: list[Tab], archive: ZipFile) -> list[Tab]:
    hidden: dict[str, list[int]] = {}
    for title, xml in _titles_and_xml_of_sheets(archive):
        for tag in islice(HIDDEN_COLUMNS.finditer(xml), limits.COLUMNS):
            span = dict(re.findall(rb' (min|max)="(\d{1,5})"', tag[0]))
            first, last = int(span.get(b"min", 1)), int(span.get(b"max", 0))
            hidden.setdefault(title, []).extend(range(first - 1, min(last, limits.COLUMNS)))
    return [
        tab._replace(hidden_columns=tuple(sorted({*hidden.get(tab.title, ())}))) for tab in tabs
    ]


def _titles_and_xml_of_sheets(archive: ZipFile) -> Iterator[tuple[str, bytes]]:
    links = _parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in _parse_xml(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        path = str(PurePosixPath("/xl", targets[link])).lstrip("/")
        yield tidy_cell(sheet.get("name", "")), archive.read(path)


def _places_of_missing_results(xml: bytes) -> Iterator[tuple[int, int]]:
    if not HAS_FORMULA.search(xml):
        return
    for cell in _parse_xml(xml).iterfind(".//{*}c[{*}f]"):
        # A formula that came to "" was worked out, and is marked as text.
        is_missing = not cell.findtext("{*}v") and cell.get("t", "n") == "n"
        if is_missing and (address := ADDRESS.fullmatch(cell.get("r", ""))):
            places = enumerate(reversed(address[1]))
            column = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in places)
            yield int(address[2]) - 1, column - 1


def _parse_xml(xml: bytes) -> Element:
    return fromstring(xml)  # noqa: S314 (expat limits entities, and fetches nothing)

"""Finding the formulas that an xlsx file holds without their results.

Programs that write a workbook without calculating it leave these, and calamine reads them as empty.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from campaigns.tables import limits
from campaigns.tables.tabs import NO_VALUE, TOO_FAR, Tab, Unreadable, tidy_cell

HAS_FORMULA = re.compile(rb"<(\w+:)?f[ >]")
ADDRESS = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")


def mark_missing_results(tabs: list[Tab], archive: ZipFile) -> None:
    rows_of = {tab.title: tab.rows for tab in tabs}
    for title, xml in _sheet_files(archive):
        rows = rows_of.get(title, [])
        for row, column in _missing_results(xml):
            if row >= limits.ROWS or column >= limits.COLUMNS:
                raise Unreadable(TOO_FAR)
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = NO_VALUE


def _sheet_files(archive: ZipFile) -> Iterator[tuple[str, bytes]]:
    links = _parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in _parse_xml(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        path = str(PurePosixPath("/xl", targets[link])).lstrip("/")
        yield tidy_cell(sheet.get("name", "")), archive.read(path)


def _missing_results(xml: bytes) -> Iterator[tuple[int, int]]:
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

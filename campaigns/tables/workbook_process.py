"""A program that reads a workbook on standard input, and prints its sheets as JSON.

A small file can ask for gigabytes: calamine makes room for the whole rectangle between a sheet's
farthest cells, and copies a shared text into each cell that has it. In a process of its own, that
costs the server nothing.
"""

import io
import json
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile

import psutil
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

# Python itself exits with 1, for an error that nothing caught.
DAMAGED, TOO_BIG, TOO_MANY_TABS = 1, 3, 4
SECONDS_BETWEEN_MEMORY_CHECKS = 0.005
HAS_FORMULA = re.compile(rb"<(\w+:)?f[ >]")
HIDDEN_COLUMNS = re.compile(rb'<col [^<>]{0,200}hidden="(?:1|true)"[^<>]{0,200}>')
ADDRESS = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")


class Limits(NamedTuple):
    memory: int
    tabs: int
    rows: int
    columns: int
    cells: int
    letters: int


class Sheet(NamedTuple):
    title: str
    # None stands for a formula that was saved without its result.
    rows: list[list[str | None]]
    hidden: bool
    hidden_columns: list[int]


def main(limits: Limits) -> None:
    threading.Thread(target=_exit_once_memory_passes, args=[limits.memory], daemon=True).start()
    try:
        json.dump(list(_read_sheets(sys.stdin.buffer.read(), limits)), sys.stdout)
    except CalamineError as error:
        sys.exit(TOO_BIG if "limit" in str(error) else DAMAGED)


def _exit_once_memory_passes(most: int) -> None:
    """Only Linux could be asked to keep the limit. calamine lets this thread run while it reads."""
    process = psutil.Process()
    while process.memory_info().rss <= most:
        time.sleep(SECONDS_BETWEEN_MEMORY_CHECKS)
    os._exit(TOO_BIG)


def _read_sheets(data: bytes, limits: Limits) -> Iterator[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if len(book.sheet_names) > limits.tabs:
        sys.exit(TOO_MANY_TABS)
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    paths = _paths_of_sheets(archive) if archive else {}
    cells = letters = 0
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        xml = archive.read(paths[about.name]) if archive and about.name in paths else b""
        missing = list(_missing_results(xml))
        height, width = (max(each) + 1 for each in zip(sheet.end or (0, 0), *missing, strict=True))
        if (cells := cells + height * width) > limits.cells or height > limits.rows:
            sys.exit(TOO_BIG)
        rows: list[list[str | None]] = [[""] * width for _ in range(height)]
        table = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for r in range(len(table)):
            rows[r][: len(table[r])] = texts = [_cell_text(value) for value in table[r]]
            if (letters := letters + sum(map(len, texts))) > limits.letters:
                sys.exit(TOO_BIG)
        for r, c in missing:
            rows[r][c] = None
        hidden = about.visible != SheetVisibleEnum.Visible
        yield Sheet(about.name, rows, hidden, _hidden_columns(xml, limits.columns))


def _cell_text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _paths_of_sheets(archive: ZipFile) -> dict[str, str]:
    """Say where in an xlsx file each sheet is, by its title. Other kinds of file give none."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    # expat limits entities, and fetches nothing.
    book = fromstring(archive.read("xl/workbook.xml"))  # noqa: S314
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))  # noqa: S314
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets, paths = book.findall(".//{*}sheet"), {}
    for sheet in sheets:
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        paths[sheet.get("name", "")] = str(PurePosixPath("/xl", targets[link])).lstrip("/")
    if len(set(paths.values())) < len(sheets):
        sys.exit(DAMAGED)  # One large part would be read again for each tab.
    return paths


def _hidden_columns(xml: bytes, columns: int) -> list[int]:
    hidden: set[int] = set()
    for tag in islice(HIDDEN_COLUMNS.finditer(xml), columns):
        span = dict(re.findall(rb' (min|max)="(\d{1,5})"', tag[0]))
        first, last = int(span.get(b"min", 1)), int(span.get(b"max", 0))
        hidden.update(range(first - 1, min(last, columns)))
    return sorted(hidden)


def _missing_results(xml: bytes) -> Iterator[tuple[int, int]]:
    """Yield the place of each formula that was saved without its result.

    Programs that write a workbook without calculating it leave these. calamine reads them as empty.
    """
    if not HAS_FORMULA.search(xml):
        return
    for _, element in iterparse(io.BytesIO(xml)):  # noqa: S314
        if element.tag.rpartition("}")[2] != "row":
            continue
        for cell in element.iterfind("{*}c[{*}f]"):
            # A formula that came to "" was worked out, and is marked as text.
            is_missing = not cell.findtext("{*}v") and cell.get("t", "n") == "n"
            if is_missing and (address := ADDRESS.fullmatch(cell.get("r", ""))):
                places = enumerate(reversed(address[1]))
                column = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in places)
                yield int(address[2]) - 1, column - 1
        element.clear()  # The whole tree would take twenty times the memory of its text.


if __name__ == "__main__":
    main(Limits(*map(int, sys.argv[1:])))

"""From a file of any kind that we read to its tabs. Nothing here touches the database."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from campaigns.tables import limits
from campaigns.tables.cells import tidy_cell
from campaigns.tables.delimited import Recognises, read_delimited, read_table_or_lines
from campaigns.tables.tabs import TOO_FAR, TOO_MANY_TABS, Rows, Tab, Unreadable
from campaigns.tables.workbooks import DAMAGED, read_workbook
from characters.text_encoding import decode_text

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods", ".xls")
KINDS = "CSV, xlsx, ods or xls"
ZIP = b"PK\x03\x04"
XLS = b"\xd0\xcf\x11\xe0"
FILES_IN_A_ZIP = 10
# zipfile raises RuntimeError for a password, and for a kind of compression that it lacks.
BROKEN_ZIP = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error)

ReadText = Callable[[str], Rows]


def read_tabs(data: bytes, recognises: Recognises, *, free_form: bool = False) -> list[Tab]:
    """Return every tab that holds anything, of which there is at least one.

    With `free_form`, a cell keeps its line breaks, and text need not be a table.
    """
    read_text = partial(read_table_or_lines if free_form else read_delimited, recognises=recognises)
    if len(data) > limits.BYTES:
        raise Unreadable(f"The file is over {limits.BYTES // limits.MEGABYTE} MB.")
    try:
        tabs = list(_filled_within_limits(_read_by_kind(data, read_text, in_a_zip=False)))
    except BROKEN_ZIP:
        raise Unreadable(DAMAGED) from None
    if not tabs:
        raise Unreadable("The file is empty.")
    return tabs if free_form else [tab.without_line_breaks() for tab in tabs]


def _filled_within_limits(tabs: Iterable[Tab]) -> Iterator[Tab]:
    """The files of a zip share the limits, and none is opened once they are passed."""
    cells = letters = 0
    for number, tab in enumerate((tab for tab in tabs if tab.rows), 1):
        cells += len(tab.rows) * max(map(len, tab.rows))
        letters += sum(sum(map(len, row)) for row in tab.rows)
        if number > limits.TABS:
            raise Unreadable(TOO_MANY_TABS)
        if cells > limits.CELLS or letters > limits.LETTERS:
            raise Unreadable(TOO_FAR)
        yield tab


def _read_by_kind(data: bytes, read_text: ReadText, *, in_a_zip: bool) -> Iterable[Tab]:
    if data.startswith(XLS):
        return read_workbook(data)
    if not data.startswith(ZIP):
        try:
            return [Tab("", read_text(decode_text(data)))]
        except UnicodeDecodeError:
            raise Unreadable(f"This is not a spreadsheet. Save it as {KINDS}.") from None
    archive = ZipFile(io.BytesIO(data))
    is_workbook = not {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist())
    most = limits.UNPACKED_BYTES if is_workbook else limits.LETTERS
    # zipfile never gives more of a part than the size that is declared for it.
    if sum(part.file_size for part in archive.infolist()) > most:
        raise Unreadable(f"The file unpacks to over {round(most / limits.MEGABYTE)} MB.")
    if is_workbook:
        return read_workbook(data)
    if in_a_zip:
        raise Unreadable(DAMAGED)
    return _read_zipped_files(archive, read_text)


def _read_zipped_files(archive: ZipFile, read_text: ReadText) -> Iterator[Tab]:
    names = [name for name in archive.namelist() if _is_spreadsheet(PurePosixPath(name))]
    if not names:
        raise Unreadable(f"This file holds no spreadsheet. Save the table as {KINDS}.")
    if len(names) > FILES_IN_A_ZIP:
        raise Unreadable(f"The zip holds over {FILES_IN_A_ZIP} spreadsheets. Send only one.")
    return (
        tab._replace(title=tidy_cell(f"{name}: {tab.title}" if tab.title else name))
        for name in names
        for tab in _read_by_kind(archive.read(name), read_text, in_a_zip=True)
    )


def _is_spreadsheet(path: PurePosixPath) -> bool:
    """macOS and Office leave files of their own beside it, under nearly the same name."""
    is_litter = "__MACOSX" in path.parts or path.name.startswith((".", "~$"))
    return path.suffix.lower() in SUFFIXES and not is_litter

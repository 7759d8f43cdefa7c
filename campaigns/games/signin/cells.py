"""From a file's bytes to rows of text, refusing what no sign-in list could be."""

import csv
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from campaigns.games.signin import limits
from characters.limits import DETAIL
from rulesapp.names import tidy

Rows = list[list[str]]

# What Excel saves, in the West and in China. Left to choose among all, a short file is misread.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "mac_roman", "cp850", "gb18030"]
SAVE_AGAIN = "Save it as .xlsx or CSV, with no password."
# Stands for a formula that was saved without being worked out.
NO_VALUE = "#NO VALUE!"

# It remarks on styles and extensions that it skips. Only the values matter here.
warnings.filterwarnings("ignore", module="openpyxl")


class Unreadable(Exception):
    """The file as a whole cannot be used. The message says why."""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def decodings(data: bytes) -> list[str]:
    """Each text that the bytes could be, the likeliest first."""
    from charset_normalizer import from_bytes

    texts = [str(match) for match in from_bytes(data, cp_isolation=ENCODINGS)]
    if not texts:
        raise Unreadable(f"This is not a kind of spreadsheet that can be read. {SAVE_AGAIN}")
    return texts


def first_rows(text: str, delimiter: str) -> Rows:
    lines = text.splitlines()[: limits.TITLE_ROWS]
    return [[_text(cell) for cell in row] for row in _split("\n".join(lines), delimiter)]


def csv_rows(text: str, delimiter: str) -> Rows:
    # The blank line added here comes back as a row of its own, unless an open quote swallows it.
    *rows, last = _split(text.rstrip(f"{delimiter} \r\n") + "\n\n", delimiter)
    if last:
        raise Unreadable(f'Row {len(rows) + 1} opens a quotation mark (") that is never closed.')
    return _within_limits(rows)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        raise Unreadable("A cell is far too long. Is a quotation mark left open?") from None


def worksheets(data: bytes) -> dict[str, Rows]:
    """The visible ones, by title. A formula gives the value that it had when saved."""
    from openpyxl import load_workbook  # slow to import, and most requests never need it

    try:
        _check_unpacked_size(data)
        # openpyxl gives either a formula or its value, and both are needed to miss neither.
        saved, typed = (
            load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )
        if len(saved.worksheets) > limits.SHEETS:
            raise Unreadable(f"The workbook has over {limits.SHEETS} sheets.")
        return {
            _text(sheet.title): _within_limits(_values(sheet, as_typed))
            for sheet, as_typed in zip(saved.worksheets, typed.worksheets, strict=True)
            if sheet.sheet_state == "visible"
        }
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook raises whatever it happens to trip over
        raise Unreadable(f"This is not an .xlsx workbook, or is damaged. {SAVE_AGAIN}") from error


def _values(saved: Any, typed: Any) -> Iterator[list[object]]:
    for sheet in (saved, typed):
        sheet.reset_dimensions()  # the size it claims may be wrong
    for cells, sources in zip(saved.rows, typed.rows, strict=True):
        yield [
            # A formula that came to "" was worked out, and is marked as text.
            NO_VALUE if (it.value, it.data_type, source.data_type) == (None, "n", "f") else it.value
            for it, source in zip(cells, sources, strict=True)
        ]


def _check_unpacked_size(data: bytes) -> None:
    # zipfile never gives more of a part than the size that is declared for it.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Unreadable(f"The workbook unpacks to over {limits.UNPACKED_MEGABYTES} MB.")


def _within_limits(rows: Iterable[Sequence[object]]) -> Rows:
    kept: Rows = []
    for row in rows:
        if len(kept) == limits.ROWS or len(row) > limits.COLUMNS:
            raise Unreadable(
                f"The sheet reaches past {limits.ROWS:,} rows or {limits.COLUMNS} columns. "
                "Copy the sign-in list alone into a new file."
            )
        kept.append([_text(cell) for cell in row])
    return kept


def _text(cell: object) -> str:
    """One line, without the characters that nobody can see."""
    if cell is None or cell == "":
        return ""
    line = tidy(str(cell))[:DETAIL]
    return tidy("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf", "Cs")))

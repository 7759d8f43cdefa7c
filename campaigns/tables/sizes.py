"""Telling quickly whether a spreadsheet is more than a request should read."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import IO

from django.http import HttpRequest

from campaigns.tables.reading import SUFFIXES
from campaigns.tables.tabs import Tab
from characters.transfer.archives import members_of

# Each of these takes under a second. A cast of 80 is within them.
MOST_BYTES = 300_000
MOST_CELLS = 4_000
MOST_LETTERS = 40_000


def is_large_upload(request: HttpRequest) -> bool:
    file = request.FILES.get("file")
    size = len(request.POST.get("pasted", "")) + (file.size or 0 if file else 0)
    return size > MOST_BYTES or bool(file and _unpacks_to_much(file))


def has_much_text(tabs: Iterable[Tab]) -> bool:
    lengths = [len(cell) for tab in tabs for row in tab.rows for cell in row if cell]
    return len(lengths) > MOST_CELLS or sum(lengths) > MOST_LETTERS


def _unpacks_to_much(file: IO[bytes]) -> bool:
    """A workbook is a zip. One that is zipped again could hold any amount."""
    members = members_of(file.read())
    file.seek(0)
    is_nested = any(PurePosixPath(each.filename).suffix.lower() in SUFFIXES for each in members)
    return is_nested or sum(each.file_size for each in members) > MOST_BYTES

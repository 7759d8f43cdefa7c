"""CSV that Excel opens properly, and in which no text can become a formula."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rulesapp.text.names import tidy_line

# A formula can also start after a semicolon, where Excel takes that for the separator.
FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")
CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


class Lines(str):
    """A cell that keeps its line breaks."""

    __slots__ = ()


def safe_from_formulas(cell: object) -> object:
    if isinstance(cell, Lines):
        return "\n".join(str(safe_from_formulas(line)) for line in cell.splitlines())
    if not isinstance(cell, str):
        return cell
    return FORMULA_START.sub(r"\1'", tidy_line(CONTROLS.sub(" ", cell)))


def csv_download(filename: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse("\N{BYTE ORDER MARK}", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    csv.writer(response).writerows(map(safe_from_formulas, row) for row in rows)
    return response

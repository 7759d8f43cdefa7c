"""From xlsx, ods or xls to tabs."""

import json
import subprocess
import sys

from campaigns.tables import limits, workbook_process
from campaigns.tables.cells import tidy_cell
from campaigns.tables.tabs import NO_VALUE, TOO_FAR, TOO_MANY_TABS, Tab, Unreadable, tidy_rows
from campaigns.tables.workbook_process import Limits, Sheet

SAVE_AGAIN = "Save it again as .xlsx or CSV, with no password."
DAMAGED = f"The file is damaged, or is no spreadsheet. {SAVE_AGAIN}"
REFUSALS = {workbook_process.DAMAGED: DAMAGED, workbook_process.TOO_MANY_TABS: TOO_MANY_TABS}


def read_workbook(data: bytes) -> list[Tab]:
    """A formula gives the value that was saved with it."""
    allowed = Limits(
        limits.WORKBOOK_MEMORY,
        limits.TABS,
        limits.ROWS,
        limits.COLUMNS,
        limits.CELLS,
        limits.LETTERS,
    )
    try:
        done = subprocess.run(  # noqa: S603 (the arguments are our own)
            [sys.executable, "-P", workbook_process.__file__, *map(str, allowed)],
            input=data,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Unreadable(f"The workbook takes too long to read. {SAVE_AGAIN}") from None
    if done.returncode:
        # If the system refuses it memory, it ends with a status that differs from one to the next.
        raise Unreadable(REFUSALS.get(done.returncode, TOO_FAR))
    return [_tab_of(Sheet(*each)) for each in json.loads(done.stdout)]


def _tab_of(sheet: Sheet) -> Tab:
    rows = ([NO_VALUE if cell is None else cell for cell in row] for row in sheet.rows)
    return Tab(tidy_cell(sheet.title), tidy_rows(rows), sheet.hidden, tuple(sheet.hidden_columns))

"""From xlsx, ods or xls to tabs."""

import json
import subprocess
import sys

from campaigns.tables import limits, workbook_process
from campaigns.tables.tabs import TOO_FAR, Tab, Unreadable, tidy_cell, tidy_rows

SAVE_AGAIN = "Save it again as .xlsx or CSV, with no password."
DAMAGED = f"The file is damaged, or is no spreadsheet. {SAVE_AGAIN}"


def workbook_tabs(data: bytes) -> list[Tab]:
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

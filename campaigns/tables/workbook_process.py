"""A program that reads a workbook on standard input, and prints its sheets as JSON.

calamine makes room for the whole rectangle between a sheet's farthest cells, so a file of a few
hundred bytes can ask for gigabytes. In a process of its own, that costs the server nothing.
"""

import io
import json
import sys

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

DAMAGED = 3
TOO_BIG = 4


def main(*, memory: int, cells: int) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            cells -= (last_row + 1) * (last_column + 1)
            if cells < 0:
                return TOO_BIG
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [[_cell_text(value) for value in row] for row in values]
            sheets.append((about.name, rows, about.visible != SheetVisibleEnum.Visible))
    except CalamineError as error:
        return TOO_BIG if "limit" in str(error) else DAMAGED
    json.dump(sheets, sys.stdout)
    return 0


def _cell_text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return f"{value:.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    sys.exit(main(memory=int(sys.argv[1]), cells=int(sys.argv[2])))

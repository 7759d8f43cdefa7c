"""How big a spreadsheet may be. Past these it is refused at once."""

MEGABYTE = 1024 * 1024
BYTES = 2 * MEGABYTE
UNPACKED_BYTES = 10 * MEGABYTE
TABS = 250
ROWS = 5_000
COLUMNS = 256
# This counts all tabs together, and the empty cells between the filled ones.
CELLS = 250_000
# The process that reads a workbook is ended if it needs more than these.
WORKBOOK_MEMORY = 400 * MEGABYTE
WORKBOOK_SECONDS = 20
# The headings must be among this many rows at the top.
TITLE_ROWS = 50
# Staff are asked about at most this many different values of one column.
VALUES = 20

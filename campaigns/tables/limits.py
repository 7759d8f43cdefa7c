"""How big a spreadsheet may be. Past these it is refused at once.

They leave room for 1,000 characters with a tab each, or with a row for each of their traits.
"""

MEGABYTE = 1024 * 1024
BYTES = 5 * MEGABYTE
UNPACKED_BYTES = 40 * MEGABYTE
TABS = 1_200
ROWS = 100_000
COLUMNS = 256
# This counts all tabs together, and the empty cells between the filled ones.
CELLS = 500_000
# A workbook stores a text once, however many cells have it, so its size does not limit this.
LETTERS = 10_000_000
# The process that reads a workbook is ended if it needs more than these.
WORKBOOK_MEMORY = 200 * MEGABYTE
WORKBOOK_SECONDS = 20
# The headings must be among this many rows at the top.
TITLE_ROWS = 50
# Staff are asked about at most this many different values of one column.
VALUES = 20

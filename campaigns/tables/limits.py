"""How big a spreadsheet may be. Past these it is refused at once."""

MEGABYTE = 1024 * 1024
BYTES = 2 * MEGABYTE
UNPACKED_BYTES = 10 * MEGABYTE
TABS = 250
ROWS = 5_000
COLUMNS = 256
# In all tabs together, with the empty cells between the filled ones.
CELLS = 250_000
# What the process that reads a workbook may use.
WORKBOOK_MEMORY = 400 * MEGABYTE
WORKBOOK_SECONDS = 20
# How far down the headings may be.
TITLE_ROWS = 50
# The different values of one column that staff are asked about.
VALUES = 20

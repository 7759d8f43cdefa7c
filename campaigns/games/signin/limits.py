"""How big a sign-in spreadsheet may be. Past these it is refused at once."""

MEGABYTES = 2
BYTES = MEGABYTES * 1024 * 1024
UNPACKED_MEGABYTES = 10
UNPACKED_BYTES = UNPACKED_MEGABYTES * 1024 * 1024
SHEETS = 50
ROWS = 5_000
COLUMNS = 256
# How far down the headings may be.
TITLE_ROWS = 50
# Rows to settle at once. More means the wrong file, or the wrong campaign.
DOUBTS = 100

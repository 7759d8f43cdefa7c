"""How much one import may hold, besides the table reader's own limits."""

CHARACTERS = 1_000
DIFFERENT_LABELS = 500
QUESTIONS = 500
# A tab with more filled cells than this is not tried as sheets.
CELLS_OF_SHEETS = 25_000
# Longer text with no comma or the like in it is kept as a note, and not taken apart.
LETTERS_OF_AN_ITEM = 1_000

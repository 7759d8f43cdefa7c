"""How much one import may hold, besides the table reader's own limits."""

CHARACTERS = 1_200
# These count all characters together. A trait takes far longer to read than any other cell.
TRAITS = 120_000
LETTERS_OF_TRAITS = 3_000_000
DIFFERENT_LABELS = 500
QUESTIONS = 500
# More filled cells than this are a table, and are not tried as one character's sheet.
CELLS_OF_A_SHEET = 3_000
# Longer text with no comma or the like in it is kept as a note, and not taken apart.
LETTERS_OF_AN_ITEM = 1_000
# These are for each character.
HIGHEST_LEVEL = 100
MOST_TRAITS = 500
MOST_MONEY = 100_000_000

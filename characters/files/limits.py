"""How much a character file may hold. The lengths of its texts are in `characters.limits`.

No limit here may be lower than what the site can make. A character stops growing before it reaches
the first three: see `characters.transfer.room`.
"""

from characters.limits import LARGEST_AWARD

MEGABYTES = 5
BYTES = MEGABYTES * 1024 * 1024
# This counts choices, steps and marks together.
LINES = 30_000
# This limits a game in which each step is judged against all that the character has by then.
COMPARISONS = 3_000_000

NESTING = 10
# This is the length of a name with its specialty, or of a step's id.
NAME = 200
PICKS = 100
LEVEL = 10_000
# A history of nothing but awards could come to this much XP.
POINTS = LINES * LARGEST_AWARD

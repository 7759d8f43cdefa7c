"""How much a character file may hold. The lengths of its texts are in `characters.limits`.

No limit here may be lower than what the site can make. A character stops growing before it reaches
the first three: see `characters.transfer.room`.
"""

from characters.limits import LARGEST_AWARD

MEGABYTES = 5
BYTES = MEGABYTES * 1024 * 1024
# Of choices, steps and marks together.
LINES = 30_000
# Of a game in which each step is judged against all that the character has by then.
COMPARISONS = 3_000_000

NESTING = 10
# A name as typed, with its specialty; also a step's id.
NAME = 200
PICKS = 100
LEVEL = 10_000
# All the XP that a history of nothing but awards could come to.
POINTS = LINES * LARGEST_AWARD

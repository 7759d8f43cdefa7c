"""How much a character file may hold. The lengths of its texts are in `characters.limits`."""

MEGABYTES = 5
BYTES = MEGABYTES * 1024 * 1024
NESTING = 10
VALUES = 100_000

SKILLS = 400
# Of boons, of hitches and of talent groups.
TRAITS = 100
PICKS = 20
# Of weapons and armor together.
KIT = 30
MARKS = 10_000
STEPS = 5_000
# Of the steps that need judging.
CHANGES = 1_000
REVERSALS = 200
REQUESTS = 30
# Each is judged against all that the character has, so the two counts multiply. Any step but a
# plain raise may mean judging the whole character again, and counts as SLOW_STEP.
EFFORT = 200_000
SLOW_STEP = 10

# A name as typed, with its specialty; also a step's id, and who made an entry.
NAME = 200
LEVEL = 10_000
POINTS = 1_000_000

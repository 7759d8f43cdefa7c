"""How much a character file may hold. The lengths of its texts are in `characters.limits`."""

MEGABYTES = 5
BYTES = MEGABYTES * 1024 * 1024
NESTING = 10
VALUES = 100_000

SKILLS = 400
# Of boons, of hitches and of talent groups.
TRAITS = 100
PICKS = 20
STEPS = 3_000
# Within the history. Each of these slows the judging of every step that follows.
CHANGES = 1_000
THINGS = 300
REVERSALS = 150
REQUESTS = 50

# A name as typed, with its specialty; also a step's id, and who made an entry.
NAME = 200
LEVEL = 10_000
POINTS = 1_000_000

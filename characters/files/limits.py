"""How much a character file may hold. The lengths of its texts are in `characters.limits`."""

MEGABYTES = 5
BYTES = MEGABYTES * 1024 * 1024
NESTING = 10
VALUES = 250_000

SKILLS = 400
STEPS = 5_000
REVERSALS = 200

# A name as typed, with its specialty; also a step's id.
NAME = 200
LEVEL = 10_000
POINTS = 1_000_000

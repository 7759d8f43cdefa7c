"""How much a Ji Dian file may hold, besides the limits of every file."""

# Of boons, of hitches and of talent groups.
TRAITS = 100
PICKS = 20
MARKS = 10_000
# Of the steps that need judging.
CHANGES = 1_000
REQUESTS = 30
# Each is judged against all that the character has, so the two counts multiply. Any step but a
# plain raise may mean judging the whole character again, and counts as SLOW_STEP.
EFFORT = 200_000
SLOW_STEP = 10

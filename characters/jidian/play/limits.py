"""How large the numbers of play may be. Forms, files and the script's tables share these."""

DIFFICULTY = 60
DAMAGE = 200
MARGIN = 100
FALL_FEET = 999

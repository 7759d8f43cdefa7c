"""The longest texts and largest numbers of a character. Forms, files and columns share them."""

NAME = 80
CONCEPT = 200
LONG_TEXT = 20_000
DETAIL = 200
SPECIALTY = 60
NOTE = 1_000
REASON = 200
MADE_BY = 200
COMMENT = 2_000
LARGEST_AWARD = 1_000
LARGEST_OPENING_POOL = 10_000
# This counts weapons and armor together.
MOST_KIT = 30
# This counts the rest of a kit.
MOST_THINGS = 100
# This limits one payment.
MOST_MONEY = 100_000_000

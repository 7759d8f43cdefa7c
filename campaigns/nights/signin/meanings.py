"""What a column of a sign-in list can mean. Campaigns remember these keys."""

from campaigns.nights.signin import marks
from campaigns.tables.dates import Order
from campaigns.tables.mapping import UNUSED, Meaning

CHARACTER, PLAYER, EITHER, FIRST, LAST = "character", "player", "either", "first", "last"
NAMES = (CHARACTER, PLAYER, EITHER, FIRST, LAST)
ATTENDANCE = "attendance"
WHOLE, BASE, BONUS = "whole", "base", "bonus"
DATES = {"date": None, "day-first": Order.DAY_FIRST, "month-first": Order.MONTH_FIRST}

MEANINGS = {
    CHARACTER: Meaning("Character"),
    PLAYER: Meaning("Player"),
    EITHER: Meaning("Character or player"),
    FIRST: Meaning("First name"),
    LAST: Meaning("Last name"),
    ATTENDANCE: Meaning(
        "Who came", repeats=True, answers={marks.CAME: "Came", marks.ABSENT: "Absent"}
    ),
    "date": Meaning("Date", repeats=True),
    "day-first": Meaning("Date, day first", repeats=True),
    "month-first": Meaning("Date, month first", repeats=True),
    WHOLE: Meaning("Whole award"),
    BASE: Meaning("Award before bonus"),
    BONUS: Meaning("Bonus", repeats=True),
    UNUSED: Meaning("Not used", repeats=True),
}

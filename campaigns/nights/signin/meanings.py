"""What a column of a sign-in list can mean. Campaigns store these keys, so don't change them."""

from campaigns.nights.signin import marks
from campaigns.tables.dates import Order
from campaigns.tables.mapping import UNUSED, Meaning

CHARACTER, PLAYER, EITHER, FIRST, LAST = "character", "player", "either", "first", "last"
NAMES = (CHARACTER, PLAYER, EITHER, FIRST, LAST)
ATTENDANCE = "attendance"
WHOLE, BASE, BONUS = "whole", "base", "bonus"
DATE, DAY_FIRST, MONTH_FIRST = "date", "day-first", "month-first"
DATES = {DATE: None, DAY_FIRST: Order.DAY_FIRST, MONTH_FIRST: Order.MONTH_FIRST}

MEANINGS = {
    CHARACTER: Meaning("Character"),
    PLAYER: Meaning("Player"),
    EITHER: Meaning("Character or player"),
    FIRST: Meaning("First name"),
    LAST: Meaning("Last name"),
    ATTENDANCE: Meaning(
        "Who came", may_repeat=True, value_labels={marks.CAME: "Came", marks.ABSENT: "Absent"}
    ),
    DATE: Meaning("Date", may_repeat=True),
    DAY_FIRST: Meaning("Date, day first", may_repeat=True),
    MONTH_FIRST: Meaning("Date, month first", may_repeat=True),
    WHOLE: Meaning("Whole award"),
    BASE: Meaning("Award before bonus"),
    BONUS: Meaning("Bonus", may_repeat=True),
    UNUSED: Meaning("Not used", may_repeat=True),
}

"""The words that people put above the columns of a sign-in list."""

from campaigns.tables.cells import words_of

CHARACTER = words_of("character characters char pc pcs toon")
PLAYER = words_of("player players played attendee attendees participant member username user real")
FIRST_NAME = words_of("first given forename firstname")
LAST_NAME = words_of("last family surname lastname")
NAME = words_of("name names who")
# "Your full name" heads people, and "Ship name" does not.
BESIDE_NAME = words_of("your full what is s are you please enter the")
PRESENT = words_of(
    "in present here came attended attendance arrived arrival checkin showed signed signature"
)
BESIDE_PRESENT = PLAYER | words_of(
    "check checked sign time at show up did you they was were are tonight today game ticket"
)
SIGNATURE = words_of("signature initials")
ABSENT = words_of("absent absence absentee away missed noshow cancelled canceled excused not no")
STATUS = words_of("status rsvp attending attend coming going")
DATE = words_of("date dated datetime day timestamp time when")
BESIDE_DATE = words_of(
    "of which what is s on stamp start completion submitted submission created utc attend played "
    "datum fecha zeitstempel horodateur"
)
GAME = words_of("game session event night")
XP = words_of("xp exp experience award awarded")
BONUS = words_of("bonus extra additional")
BASE = words_of("base basic attendance standard")
# "XP awarded tonight" is plain. "Total XP" and "XP earned" could be a whole season's.
BESIDE_XP = words_of("to give given gained tonight today for this the game session points")
RUNNING_TOTAL = words_of("unspent spent lost balance remaining lifetime banked")
# These bear neither on who came nor on what they get.
ASIDE = words_of(
    "email mail phone mobile tel address zip postcode id code age birth birthday dob pronouns "
    "order paid price fee cost payment currency joined registered purchase concept state "
    "active games table seat room registration"
)
REMARKS = words_of("note notes remark remarks comment comments reason why")
TOTAL = words_of("total totals subtotal sum grand")
COUNTER = words_of("# no nr num number row")

OF_PEOPLE = CHARACTER | PLAYER | FIRST_NAME | LAST_NAME | NAME
KNOWN = OF_PEOPLE | PRESENT | ABSENT | STATUS | DATE | XP | BONUS | ASIDE | REMARKS


def is_heading(cell: str) -> bool:
    return bool(words_of(cell) & KNOWN)


def is_of_names(cell: str) -> bool:
    """Say whether it says no more than "Character" or "Player name" does."""
    words = words_of(cell)
    return bool(words) and words <= CHARACTER | PLAYER | NAME


def is_of_game_dates(words: set[str]) -> bool:
    """This is true of "Timestamp" and "Game date", but not of "Last seen" or "Sign-up date"."""
    return words <= DATE | GAME | BESIDE_DATE | PRESENT | BESIDE_PRESENT - {"up"}


def tells_of_absence(words: set[str]) -> bool:
    """This is true of "No show", but not of "No.", which heads a count."""
    negations = {"no", "not"}
    is_negated = bool(words & negations and words & (PRESENT | STATUS | {"show", "attend"}))
    return is_negated or bool(words & ABSENT - negations)

"""What a tick, a cross or a status says of whether someone came."""

import re

from campaigns.nights.signin import headings
from campaigns.tables.dates import is_clock
from campaigns.tables.table import Column
from rulesapp.text.names import fold_name

CAME = "came"
ABSENT = "absent"

TICKS = {"✓", "✔", "√", "☑", "✅"}
CROSSES = {"x", "×", "✗", "✘", "☒"}
YES = TICKS | {"y", "yes", "true", "1", "1.0", "ok", "in", "ja", "oui", "si", "sí", "是"}
NO = {"n", "no", "false", "0", "0.0", "☐", "❌", "-", "–", "—", "nein", "non", "否"}
# These say the same under any heading.
CAME_WORDS = {"present", "here", "came", "attended", "arrived", "checkedin", "signedin", "late"}
ABSENT_WORDS = {
    *("absent", "away", "noshow", "excused", "sick", "cancelled", "canceled", "refunded"),
    *("declined", "notattending", "notgoing", "notcoming", "nothere", "notpresent"),
    *("notcheckedin", "didnotattend", "didntattend", "didnotcome", "didntcome"),
}
ABSENCE = re.compile(
    r"\b(absent|no.?show|cancell?ed|wait.?list"
    r"|(not|didn.?t|couldn.?t) (attend|come|here|make it|show))",
    re.IGNORECASE,
)


def _bare_mark(cell: str) -> str:
    """Drop the apostrophe that guards a formula, and the selector that makes a tick an emoji."""
    return cell.casefold().removeprefix("'").replace("\ufe0f", "")


def is_mark(cell: str) -> bool:
    return _bare_mark(cell) in YES | NO | CROSSES or fold_name(cell) in CAME_WORDS | ABSENT_WORDS


def is_yes(cell: str) -> bool:
    return _bare_mark(cell) in YES


def says_absent(cell: str) -> bool:
    return fold_name(cell) in ABSENT_WORDS


def hints_at_absence(cell: str) -> bool:
    """This is also true of a remark such as "absent this week"."""
    return says_absent(cell) or bool(ABSENCE.search(cell))


def guess_marks(column: Column) -> dict[str, str]:
    """Return CAME or ABSENT for each different cell, or "" where that is in doubt."""
    is_reversed = headings.tells_of_absence(column.heading_words)
    marked, unmarked = (ABSENT, CAME) if is_reversed else (CAME, ABSENT)
    # Beside ticks, a cross may well mean no.
    has_ticks = any(_bare_mark(value) in TICKS for value in column.values)
    # To have said that they would come is not to have come.
    is_intention = bool(column.heading_words & headings.STATUS - {"status"})

    def guess(cell: str) -> str:
        if says_absent(cell):
            return ABSENT
        if fold_name(cell) in CAME_WORDS:
            return CAME
        if _bare_mark(cell) in NO:
            return unmarked
        is_crossed = _bare_mark(cell) in CROSSES and not has_ticks
        is_signed = bool(column.heading_words & headings.SIGNATURE)
        is_marked = is_yes(cell) or is_clock(cell) or is_crossed or is_signed
        return marked if is_marked and not is_intention else ""

    guesses = {value: guess(value) for value in column.values}
    if "" in column.cells:
        is_plain = marked in guesses.values() or (is_reversed and not guesses)
        guesses[""] = unmarked if is_plain and "status" not in column.heading_words else ""
    return guesses

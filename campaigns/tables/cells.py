"""The text of one cell: tidying it, quoting it, and finding its words or its number."""

import re
import unicodedata
from decimal import Decimal

from rulesapp.text.names import tidy_line, without_controls

LONGEST_QUOTE = 60
# Three decimals are refused, because 1.000 is a thousand in half the world.
NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:[.,][0-9]{1,2}|(?:\.[0-9]{1,15})?e[-+]?[0-9]{1,2})?")


def tidy_cell(cell: str) -> str:
    """Return the cell as one line, without the characters that nobody can see."""
    line = tidy_line(cell)
    if line.isprintable():
        return line
    return tidy_line("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf", "Cs")))


def tidy_lines(cell: str) -> str:
    """Tidy the cell but keep its lines, which may be the items of a list."""
    if cell.isprintable():
        return tidy_line(cell)
    return "\n".join(filter(None, map(tidy_cell, without_controls(cell).split("\n"))))


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"


def words_of(text: str) -> set[str]:
    """Return the words in lower case. "#" counts as one, since it heads a column of numbers."""
    return set(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", text).casefold()))


def parse_number(cell: str) -> Decimal | None:
    # An apostrophe in front is how a spreadsheet keeps "+2" from being a formula.
    text = unicodedata.normalize("NFKC", cell).casefold().removeprefix("'").strip()
    return Decimal(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def is_number(cell: str) -> bool:
    return parse_number(cell) is not None


def parse_whole_number(cell: str) -> int | None:
    number = parse_number(cell)
    return int(number) if number is not None and number == int(number) else None

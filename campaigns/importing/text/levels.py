"""Levels, ticks and amounts as people write them."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from campaigns.tables.cells import parse_whole_number

FULL_DOTS = "●•⬤⚫■◼▪★⭐◆♦∙*"
EMPTY_DOTS = "○◯⚪□◻☆◇◦"
LONGEST_LEVEL = 40
ROMAN = {"II": 2, "III": 3, "IV": 4, "I": 1, "V": 5}
# A minus sign counts only after a space or a bracket: in "Dodge-3" it is a dash.
LEVEL = rf"""(?:
    [{FULL_DOTS}](?:\ ?[{FULL_DOTS}]){{0,19}}(?:\ ?[{EMPTY_DOTS}]|o\b|o(?=o)){{0,19}}
    | [{EMPTY_DOTS}](?:\ ?[{EMPTY_DOTS}]){{0,19}}
    | (?:(?<![^\W\d_])(?:level|lvl|lv|rank|l|x)\.?\ ?|[×+]\ ?|(?<=[\s(\[])[-−–])?
      (?<!\d)(?<!\d[.,])\d{{1,6}}(?:[.,]0{{1,2}})?
      (?:\ ?(?:%|×|(?:x|pts?|points?|cp|dots?|levels?|raises?)\b))?
    | (?<![^\s(\[])(?-i:{"|".join(ROMAN)})\b
)"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_GAP = r"[\s:=,.…·_@]|[-–—](?!\d)|(?<![\s(\[])[-–—]"
_BRACKETED = rf"[(\[]\s*(?P<within>{LEVEL})\s*[)\]]"
_FIRST = re.compile(
    rf"(?:{_GAP})*?(?:{_BRACKETED}|(?P<bare>{LEVEL})(?=\s*$|\s*[:,(\[“]|\s+[-–—]\s))", _FLAGS
)
_LAST = re.compile(rf"(?:{_BRACKETED}|(?<![^\W_])(?P<bare>{LEVEL}))[\s.]*$", _FLAGS)
_ENDING = re.compile(rf"{LEVEL}[)\]]?$", _FLAGS)
_PERCENT_AS_FRACTION = re.compile(r"0[.,](\d\d?)")
_AMOUNT = re.compile(
    r"(?P<sign>[-−(]?)\s?(?:[^\w\s]|cr|c|usd)?\.?\s?(?P<minus>-?)"
    r"(?P<whole>\d{1,3}(?:[,.' ’]\d{3}){1,3}|\d{1,12})(?:[.,](?P<part>\d\d?))?"
    r"\s?(?:[^\w\s?+%]|cr|c|creds?|credits?|xp|pts?|points?|dollars?)?\.?\)?"
)

YES = {"x", "×", "y", "yes", "true", "✓", "✔", "√", "☑", "☒", "✅", "✗", "✘", "[x]", "has"}
NO = {"", "n", "no", "false", "☐", "❌", "none", "n/a", "na", "nil", "nothing", "[ ]", "(none)"}


class Unit(Enum):
    PLAIN = "plain"
    TIMES = "times"
    # Dots, or a number with the word "level", can't be a price.
    LEVELS = "levels"
    POINTS = "points"
    PERCENT = "percent"
    RAISES = "raises"
    # Only a heading can say this.
    TOTAL = "total"


UNIT_SIGNS = {
    Unit.PERCENT: "%",
    Unit.POINTS: "pt|point|cp",
    Unit.RAISES: "raise",
    Unit.LEVELS: "l|rank|dot",
    Unit.TIMES: "x|×",
}


class Level(NamedTuple):
    number: int
    unit: Unit = Unit.PLAIN


def is_yes(cell: str) -> bool:
    return plain_cell(cell).casefold() in YES


def is_no(cell: str) -> bool:
    text = plain_cell(cell).casefold()
    return text in NO or not text.strip("-–—_./ ")


def ends_in_a_level(text: str) -> bool:
    return bool(_ENDING.search(text[-LONGEST_LEVEL:]))


@lru_cache(maxsize=1024)
def is_mark(cell: str) -> bool:
    """Say whether the cell holds only a level, a tick or a sign that there is none."""
    return bool(cell) and (is_yes(cell) or is_no(cell) or parse_level(cell) is not None)


def plain_cell(cell: str) -> str:
    """Drop the apostrophe that guards a formula, and the selector that makes a sign an emoji."""
    if cell.isascii() and "'" not in cell:
        return cell
    return re.sub(r"(?m)(^|;)'(?=[\s\"]*[-=+@－＝＋＠])|[\ufe0e\ufe0f]", r"\1", cell)


@lru_cache(maxsize=4096)
def parse_level(cell: str) -> Level | None:
    if len(cell) > LONGEST_LEVEL:
        return None
    text = unicodedata.normalize("NFKC", plain_cell(cell))
    if (number := parse_whole_number(text)) is not None:
        return Level(number)
    # A spreadsheet stores 37% as 0.37.
    if (fraction := _PERCENT_AS_FRACTION.fullmatch(text)) and int(fraction[1]):
        return Level(int(fraction[1].ljust(2, "0")), Unit.PERCENT)
    level, rest = take_last_level(f" {text}")
    if level and rest.strip():
        # Dots may have their number beside them.
        again, rest = take_last_level(rest.rstrip())
        return again if again and again.number == level.number and not rest.strip() else None
    return level


def take_first_level(text: str) -> tuple[Level | None, str]:
    """Return the level that the text begins with, if it does, and the rest of the text."""
    found = _FIRST.match(text)
    return (_level_of(found), text[found.end() :]) if found else (None, text)


def take_last_level(text: str) -> tuple[Level | None, str]:
    """Return the level that the text ends with, if it does, and the rest of the text."""
    found = _LAST.search(text, max(0, len(text) - LONGEST_LEVEL))
    return (_level_of(found), text[: found.start()]) if found else (None, text)


def parse_amount(cell: str) -> int | None:
    """Read XP or money, such as "$1,120" or "640 cr". Any small change is dropped."""
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", plain_cell(cell)).casefold())
    if not found:
        return parse_whole_number(cell)
    amount = int(re.sub(r"\D", "", found["whole"]))
    return -amount if found["sign"] or found["minus"] else amount


def _level_of(found: re.Match[str]) -> Level:
    text = found["within"] or found["bare"]
    if not (digits := re.search(r"[-−–]?\d+", text)):
        return Level(ROMAN.get(text) or sum(map(text.count, FULL_DOTS)), Unit.LEVELS)
    units = (unit for unit, signs in UNIT_SIGNS.items() if re.search(signs, text.casefold()))
    return Level(int(re.sub("[−–]", "-", digits[0])), next(units, Unit.PLAIN))

"""Dates and timestamps as forms and spreadsheets write them."""

import re
from calendar import month_name
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from enum import Enum
from functools import lru_cache

LONGEST_DATE = 80
CLOCK = re.compile(
    r"""(?:t|\b(?:at\ )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)?
    \ ?(?:(?P<half>[ap])\.?\ ?m\b\.?)?
    \ ?(?P<zone>[a-z]{1,5})?\ ?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?
    (?:\ \(.*\))?$""",
    re.VERBOSE,
)
NOISE = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)(?: of)?\b")
PARTS = re.compile(r"\d+|[^\W\d年月日]+")
# A spreadsheet stores a date as a count of days. These counts fall in this century.
SERIAL = re.compile(r"(?:3[7-9]|[4-6]\d)\d{3}(?:[.,]\d+)?")
SERIAL_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001 (a spreadsheet's clock has no zone)


class Order(Enum):
    DAY_FIRST = "day first"
    MONTH_FIRST = "month first"


@lru_cache(maxsize=16_384)
def parse_moment(cell: str, order: Order, *, year: int, zone: tzinfo) -> datetime | None:
    """Return what the clocks of `zone` showed. A date alone is its midnight, as in a spreadsheet.

    `year` is for a date without one, and `order` is for one like 3/4.
    """
    text = cell.casefold()
    if len(text) > LONGEST_DATE:
        return None
    clock = CLOCK.search(text)
    with suppress(ValueError, OverflowError):
        if SERIAL.fullmatch(text):
            return SERIAL_ZERO + timedelta(days=float(text.replace(",", ".")))
        day = _parse_day(text[: clock.start()] if clock else text, order, year)
        return _local_moment(day, clock, zone) if clock else datetime.combine(day, time.min)
    return None


def order_shown(cells: Iterable[str]) -> Order | None:
    """Return the order that a date like 26/12 or 3.4.2026 gives away, unless another differs."""
    shown = set()
    for cell in cells:
        if found := re.match(r"\D*(\d\d?)([-/.]) ?(\d\d?)(?!\d)", cell):
            if int(found[3]) > 12:
                shown.add(Order.MONTH_FIRST)
            elif int(found[1]) > 12 or found[2] == ".":
                shown.add(Order.DAY_FIRST)
    return shown.pop() if len(shown) == 1 else None


def is_clock(cell: str) -> bool:
    return bool(CLOCK.match(cell.casefold()))


def _parse_day(text: str, order: Order, year: int) -> date:
    parts = PARTS.findall(NOISE.sub(" ", text))
    numbers = [int(part) for part in parts if part.isdecimal()]
    months = [_parse_month(part) for part in parts if not part.isdecimal()]
    if len(parts) not in (2, 3) or len(months) > 1 or re.fullmatch(r"\d+[.,]\d+", text):
        raise ValueError(text)
    if numbers[0] > 31:
        year, month, day = numbers[0], *months, *numbers[1:]
    elif months:
        month, day, year = (*months, *numbers, year)[:3]
    else:
        day, month, year = (*numbers, year)[:3]
        if month > 12 or (order == Order.MONTH_FIRST and day <= 12):
            day, month = month, day
    if year < 100:
        year += 2000
    if not 1900 <= year < 2200:
        raise ValueError(text)
    return date(year, month, day)


def _parse_month(word: str) -> int:
    for month, name in enumerate(month_name):
        if len(word) >= 3 and name.casefold().startswith(word):
            return month
    raise ValueError(word)


def _local_moment(day: date, clock: re.Match[str], zone: tzinfo) -> datetime:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    written = datetime.combine(day, time(hour, int(clock["minute"])))
    # Letters such as CST name several zones. A form writes its owner's, so that clock is local.
    if not clock["sign"] and clock["zone"] not in ("z", "utc", "gmt"):
        return written
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    ahead = timezone(-offset if clock["sign"] == "-" else offset)
    return written.replace(tzinfo=ahead).astimezone(zone).replace(tzinfo=None)

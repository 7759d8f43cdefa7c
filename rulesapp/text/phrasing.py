"""Numbers and other values as people read them."""

from collections.abc import Iterable

MINUS = "\N{MINUS SIGN}"


def with_minus_sign(value: int) -> str:
    """A hyphen is too short to read as a minus sign."""
    return str(value).replace("-", MINUS)


def with_sign(amount: int) -> str:
    return f"+{amount}" if amount > 0 else with_minus_sign(amount)


def count_in_words(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def range_in_words(numbers: Iterable[int]) -> str:
    """Return the one number, or the range from lowest to highest."""
    low, *rest = sorted(set(numbers))
    return f"{low}–{rest[-1]}" if rest else str(low)


def level_as_dots(level: int, highest: int) -> str:
    return "●" * level + "○" * (highest - level)


def in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple() | list():
            return ", ".join(map(str, value))
    return str(value)

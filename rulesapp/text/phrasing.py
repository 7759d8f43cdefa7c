"""Numbers and other values as people read them."""

from collections.abc import Iterable

MINUS = "\N{MINUS SIGN}"


def numeral(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", MINUS)


def signed(amount: int) -> str:
    """With a plus sign too."""
    return f"+{amount}" if amount > 0 else numeral(amount)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def span(numbers: Iterable[int]) -> str:
    """The one number, or the range from lowest to highest."""
    low, *rest = sorted(set(numbers))
    return f"{low}–{rest[-1]}" if rest else str(low)


def dots(level: int, highest: int) -> str:
    return "●" * level + "○" * (highest - level)


def in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple() | list():
            return ", ".join(map(str, value))
    return str(value)

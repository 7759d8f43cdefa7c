"""Numbers as a page shows them."""

from dataclasses import dataclass

from rulesapp.totals import MINUS, Total


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    value: str
    why: str
    dots: str = ""
    aside: str = ""


def dots(level: int, highest: int) -> str:
    return "●" * level + "○" * (highest - level)


def signed(value: int) -> str:
    return str(value).replace("-", MINUS)


def figure(
    label: str, total: Total, *, unit: str = "", aside: str = "", subject: str = ""
) -> Figure:
    value = f"{unit}{total.value:,}".replace("-", MINUS)
    return Figure(label, value, f"{subject or label} {value} = {total.reasons}", aside=aside)

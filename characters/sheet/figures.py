"""Numbers as a page shows them."""

from dataclasses import dataclass

from rulesapp.engine.totals import Total
from rulesapp.text.phrasing import MINUS


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    value: str
    why: str
    dots: str = ""
    aside: str = ""


def figure_of(
    label: str, total: Total, *, unit: str = "", aside: str = "", subject: str = ""
) -> Figure:
    value = f"{unit}{total.value:,}".replace("-", MINUS)
    return Figure(label, value, f"{subject or label} {value} = {total.reasons}", aside=aside)

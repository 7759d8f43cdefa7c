"""Numbers as a page shows them."""

from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

from django.utils.safestring import SafeString

from characters.sheet.fragments import render_cached
from characters.sheet.rules import Ref
from rulesapp.engine.totals import Total
from rulesapp.text.phrasing import MINUS


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    value: str
    why: str
    dots: str = ""
    aside: str = ""
    # This is the catalogue entry whose rule it opens.
    ref: Ref | None = None
    # A skill has its total here as a number, to be sorted by.
    rank: int = 0

    @property
    def skill_id(self) -> str:
        return f"total-{crc32(self.label.encode()):x}"

    def skill_html(self) -> SafeString:
        """A purchase changes one line of a long list, so each line is cached by itself."""
        return render_cached("characters/sheet/_sheet.html#skill", self, None)


def figure_of(
    label: str, total: Total, *, unit: str = "", aside: str = "", subject: str = ""
) -> Figure:
    value = f"{unit}{total.value:,}".replace("-", MINUS)
    return Figure(label, value, f"{subject or label} {value} = {total.reasons}", aside=aside)


def best_first(figures: Iterable[Figure]) -> tuple[Figure, ...]:
    """A phone shows only the first few, so those are the ones that get rolled the most."""
    return tuple(sorted(figures, key=lambda figure: -figure.rank))

"""What a Ji Dian sheet says on paper, as plain data for the typesetter."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from characters.jidian import sheet_view
from characters.jidian.sheet_view import Figure
from characters.story import Story
from rulesapp.builds import Entry
from rulesapp.jidian.sheet import Sheet

GAME = "Ji Dian Station"


def content(story: Story, sheet: Sheet, hidden: tuple[Entry, ...] = ()) -> dict[str, Any]:
    """Everything but the XP balance, which changes after every game and dates no sheet."""
    numbers = sheet_view.numbers(sheet)
    trained, boosted = sheet_view.skills(sheet)
    return {
        "name": story.name,
        "concept": story.concept,
        "attributes": _figures(numbers.attributes),
        "trained": _figures(trained),
        "boosted": _figures(boosted),
        "secondary": _figures(numbers.secondary + numbers.defenses + numbers.other_defenses),
        **asdict(sheet_view.traits(sheet, hidden)),
        "money": _figures(sheet_view.money(sheet)),
        "story": sheet_view.story_sections(story),
    }


def _figures(figures: Iterable[Figure]) -> list[dict[str, str]]:
    return [{"label": f.label, "value": f.value, "dots": f.dots, "aside": f.aside} for f in figures]

"""What a Ji Dian sheet says on paper, as plain data for the sources in templates/paper/jidian."""

from collections.abc import Iterable
from dataclasses import asdict

from characters.jidian import sheet_view
from characters.jidian.cues import cue_sources, cues
from characters.paper.games import Data, Paper
from characters.sheet.figures import Figure
from characters.sheet.parts import story_sections
from characters.story import Story
from rulesapp.engine.builds import Build, Entry
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.sheet.skills import UNTRAINED
from rulesapp.text.phrasing import level_as_dots, with_minus_sign

BOXES_ON_A_BLANK = 10


def sheet_data(story: Story, sheet: Sheet, hidden: tuple[Entry, ...] = ()) -> Data:
    numbers = sheet_view.number_figures(sheet)
    trained, boosted = sheet_view.skill_figures(sheet)
    boxes = {track.label: len(track.boxes) for track in numbers.tracks}
    return {
        "name": story.name,
        "concept": story.concept,
        "attributes": _figures_data(numbers.attributes),
        "combat": _figures_data(_combat_figures(numbers)),
        "other_defenses": _figures_data(numbers.other_defenses),
        "tracks": [
            {**_figure_data(each), "boxes": boxes[each.label]}
            for each in numbers.secondary
            if each.label in boxes
        ],
        "trained": _figures_data(trained),
        "boosted": _figures_data(boosted),
        "untrained": with_minus_sign(UNTRAINED),
        **asdict(sheet_view.traits_shown(sheet, hidden), dict_factory=_without_links),
        "accounts": _figures_data(
            each for each in sheet_view.account_figures(sheet) if not _is_xp(each)
        ),
        "story": story_sections(story),
    }


def xp_data(sheet: Sheet) -> list[Data]:
    return _figures_data(filter(_is_xp, sheet_view.account_figures(sheet)))


def blank_data(book: Rulebook) -> Data:
    """A blank has a sheet's labels, with nothing filled in."""
    empty = sheet_data(Story(""), evaluate(book, Build()))
    for part in ("attributes", "combat", "tracks", "accounts"):
        empty[part] = [each | {"value": ""} for each in empty[part]]
    empty["tracks"] = [each | {"boxes": BOXES_ON_A_BLANK} for each in empty["tracks"]]
    return empty | {"skill_dots": level_as_dots(0, len(book.rules.skill_cp))}


def crib_line(sheet: Sheet, hidden: tuple[Entry, ...]) -> Data:
    """`sheet` already counts the hidden hitches."""
    numbers = sheet_view.number_figures(sheet)
    return {
        "initiative": sheet.stats.initiative.value,
        "figures": _figures_data(numbers.secondary[:1] + numbers.defenses + numbers.secondary[1:]),
        "cues": [asdict(cue) for cue in cues(sheet, hidden)],
    }


def _combat_figures(numbers: sheet_view.Numbers) -> list[Figure]:
    tracked = {track.label for track in numbers.tracks}
    return [each for each in numbers.secondary + numbers.defenses if each.label not in tracked]


def _is_xp(figure: Figure) -> bool:
    return figure.label.startswith("XP")


def _figure_data(figure: Figure) -> Data:
    """Paper has no room for a number's reasons, except to say that one is a house rule."""
    shown = {name: getattr(figure, name) for name in ("label", "value", "dots", "aside")}
    return shown | {"house_rule": "house rule" in figure.why}


def _figures_data(figures: Iterable[Figure]) -> list[Data]:
    return [_figure_data(each) for each in figures]


PAPER = Paper[Rulebook, Sheet](
    sheet_data=sheet_data,
    xp_data=xp_data,
    blank_data=blank_data,
    crib_line=crib_line,
    crib_description="Who must roll, plot hooks, initiative and defenses, secret hitches included.",
    cues=cues,
    cue_sources=cue_sources,
)


def _without_links(fields: list[tuple[str, object]]) -> Data:
    return {name: value for name, value in fields if name != "ref"}

"""What a percentile sheet says on paper, as plain data for templates/paper/percentile."""

from collections.abc import Iterable, Iterator
from typing import Any

from characters.paper.games import Data, Paper
from characters.sheet.parts import story_sections
from characters.story import Story
from rulesapp.engine.builds import Build, Entry
from rulesapp.percentile.catalogue.specs import Tag
from rulesapp.percentile.play.attempts import (
    ALWAYS_FAILS,
    ALWAYS_SUCCEEDS,
    PERFECT_XP_DIE,
    faces_in_words,
)
from rulesapp.percentile.play.chances import IN_A_SUIT, UPKEEP, way_label
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import TOP_LEVEL, TOP_PERCENT, Difficulty, SkillRef
from rulesapp.text.phrasing import level_as_dots

EVERY_TEN_PERCENT = range(10, TOP_PERCENT + 1, 10)
# A GM rolls these skills for a player, or needs to know them without asking.
ON_THE_CRIB: tuple[Tag, ...] = ("unseen", "dodge", "suit", "zero-g")


def sheet_data(story: Story, sheet: Sheet, hidden: tuple[Entry, ...] = ()) -> Data:
    lines = [line for line in sheet.skills if _is_listed(line)]
    return {
        "name": story.name,
        "concept": story.concept,
        "attributes": [_tile_data(name, str(score)) for name, score in sheet.attributes.items()],
        "skills": [_skill_row(sheet, line) for line in lines],
        "derived": list(_derived_chances(sheet, lines)),
        "difficulty": _difficulty_tiles(sheet.book),
        "tens": list(map(str, EVERY_TEN_PERCENT)),
        "dice": {
            "low": faces_in_words(ALWAYS_SUCCEEDS),
            "high": faces_in_words(ALWAYS_FAILS),
            "perfect_die": str(PERFECT_XP_DIE),
        },
        "story": story_sections(story),
    }


def xp_data(sheet: Sheet) -> Data:
    """This lists the skills again, because xp alone can add a weapon to them."""
    lines = (line for line in sheet.skills if _is_listed(line) or line.xp.total)
    left = [] if sheet.build.finished else [_tile_data("Initial xp", str(sheet.initial.left))]
    return {
        "skills": [_skill_row(sheet, line) | {"xp": str(line.xp.total or "")} for line in lines],
        "purses": left or [_tile_data("Bonus xp", str(sheet.bonus_xp))],
    }


def blank_data(book: Rulebook) -> Data:
    """A blank lists every skill with its base and its cost, and has nothing filled in."""
    sheet = evaluate(book, Build())
    empty, language = sheet_data(Story(""), sheet), book.catalogue.language
    unfilled = {"value": "", "dots": "", "xp": ""}
    rows = [
        _skill_row(sheet, line) | unfilled | {"aside": _base_text(line), "cost": str(line.cost)}
        for line in sheet.skills
        if _is_listed(line)
    ]
    return empty | {
        "attributes": [_tile_data(name, "") for name in sheet.attributes],
        "balance": {"skills": rows, "purses": [_tile_data("Bonus xp", "")]},
        "language": {"cost": language.cost, "native": language.native_base},
        "increments": [(f"{it.low}–{it.high}", it.roll) for it in book.catalogue.increments],
    }


def crib_line(sheet: Sheet, hidden: tuple[Entry, ...]) -> Data:
    tagged = filter(None, map(sheet.book.catalogue.tagged, ON_THE_CRIB))
    watched = [sheet.line(SkillRef(skill.key)) for skill in tagged]
    raised = (line for line in sheet.skills if line.raises or line.native)
    best_first = sorted(raised, key=lambda line: (line.skill.knowledge, -line.total.value))
    return {
        "figures": [
            *((name, str(score)) for name, score in sheet.attributes.items()),
            *((line.name, _value_text(line)) for line in watched),
        ],
        "raised": [(line.name, _value_text(line)) for line in best_first],
    }


def _is_listed(line: SkillLine) -> bool:
    return bool(line.raises or line.native) or not (line.ref.detail or line.skill.withdrawn)


def _skill_row(sheet: Sheet, line: SkillLine) -> Data:
    skill = line.skill
    # A withdrawn group may not be there for its weapon to stand under.
    under_its_group = line.is_weapon and not skill.withdrawn
    sum_of_both = " + ".join(str(term.value) for term in line.total.terms)
    return {
        "table": skill.family,
        "name": line.ref.detail if under_its_group else line.name,
        "weapon": under_its_group,
        "aside": sum_of_both if line.is_weapon else "native" if line.native else "",
        "value": _value_text(line),
        "dots": level_as_dots(line.value.value, TOP_LEVEL) if skill.knowledge else "",
        "raised": bool(line.raises or line.native),
        "cost": str(sheet.book.price(line.ref, line.value.value) or "–"),
    }


def _value_text(line: SkillLine) -> str:
    return f"{line.total.value}{'' if line.skill.knowledge else '%'}"


def _base_text(line: SkillLine) -> str:
    base = line.skill.base
    return f"base {base if isinstance(base, int) else '/'.join(base)}"


def _derived_chances(sheet: Sheet, lines: Iterable[SkillLine]) -> Iterator[tuple[str, list[Any]]]:
    """Yield headings with their chances. A weapon is named only if its usual chance differs."""
    special: dict[str, list[tuple[str, str]]] = {IN_A_SUIT: [], UPKEEP: []}
    for line in lines:
        multiples = []
        for chance in sheet.chances(line.ref):
            value = f"{chance.total.value}%"
            if chance.per_level:
                multiples.append((chance.label, value))
            elif chance.way in special and chance.total.value != line.total.value:
                special[chance.way].append((line.ref.detail or line.name, value))
        if multiples:
            yield line.name, multiples
    yield from ((way_label(way).capitalize(), found) for way, found in special.items() if found)
    if level := sheet.zero_g:
        yield level.name, [(level.summary, "")]


def _difficulty_tiles(book: Rulebook) -> list[Data]:
    return [
        {
            "label": difficulty.label,
            "times": book.rules.times(difficulty),
            "chances": [str(book.modified(value, difficulty)) for value in EVERY_TEN_PERCENT],
        }
        for difficulty in Difficulty
    ]


def _tile_data(label: str, value: str) -> Data:
    return {"label": label, "value": value, "dots": ""}


PAPER = Paper[Rulebook, Sheet](
    sheet_data=sheet_data,
    xp_data=xp_data,
    blank_data=blank_data,
    crib_line=crib_line,
    crib_description="Everyone's attributes and raised skills, to roll for them without asking.",
)

"""Where a percentile character can start."""

from functools import cache
from typing import Any

from characters.lifecycle.starting import BLANK, StartingPoint
from rulesapp.catalogue.fixture_files import read_fixture
from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.purchases import creation
from rulesapp.percentile.replay.replaying import typed_draft
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet, evaluate

BEST_SKILLS_SHOWN = 3


def starting_points(book: Rulebook) -> list[StartingPoint]:
    ready_made = (_ready_made(book, key, body) for key, body in _read_archetypes().items())
    return [*ready_made, StartingPoint(BLANK, "A blank sheet", "", creation.blank_build(book))]


@cache
def _read_archetypes() -> dict[str, dict[str, Any]]:
    by_key: dict[str, dict[str, Any]] = read_fixture("archetypes/percentile")
    return by_key


def _ready_made(book: Rulebook, key: str, body: dict[str, Any]) -> StartingPoint:
    listed = {built_in().parse(name): raises for name, raises in body["skills"].items()}
    skills = {ref: raises for ref, raises in listed.items() if not book.skill(ref).withdrawn}
    build = typed_draft(book, body["attributes"], body["native_languages"], skills)
    best = _best_skills(evaluate(book, build))
    return StartingPoint(
        key, body["name"], body["summary"], build, body["concept"], best, body["gear"]
    )


def _best_skills(sheet: Sheet) -> tuple[str, ...]:
    rolled = (line for line in sheet.skills if line.raises and not line.skill.knowledge)
    best = sorted(rolled, key=lambda line: -line.total.value)[:BEST_SKILLS_SHOWN]
    return tuple(f"{line.ref.detail or line.name} {line.total.value}%" for line in best)

"""Ready-made characters for a newcomer to take and change."""

from functools import cache
from typing import Any

from characters.files.shape import FORMAT
from characters.files.validation import validate_values
from characters.jidian.files.choices import read_choices
from characters.jidian.files.naming import Names
from characters.jidian.files.play import read_play
from characters.jidian.files.shape import Document
from characters.lifecycle.starting import StartingPoint
from rulesapp.catalogue.fixture_files import read_fixture
from rulesapp.engine.builds import Build
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.rulebook import GAME, Rulebook


@cache
def archetypes() -> dict[str, StartingPoint]:
    """These follow the standard rules, and nothing in their builds waits for approval."""
    return {
        key: _read_archetype(key, **body) for key, body in read_fixture("archetypes/jidian").items()
    }


def _read_archetype(key: str, summary: str, **body: Any) -> StartingPoint:
    document = validate_values(Document, {"format": FORMAT, "game": GAME, **body})
    names = Names(Rulebook(built_in()))
    build, arms = Build(read_choices(names, document)), read_play(names, document).kit
    return StartingPoint(
        key, document.name, summary, build, document.concept, gear=document.gear, arms=arms
    )

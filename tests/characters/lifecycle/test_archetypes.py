import pytest

from characters.jidian.archetypes import archetypes
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.purchases.creation import finish_creation
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import evaluate

KEYS = ["pilot", "mechanic", "medic", "gun-hand", "companion", "trader"]


def test_there_are_six_starting_points():
    assert list(archetypes()) == KEYS
    assert all(each.name and each.summary and each.concept for each in archetypes().values())


@pytest.mark.parametrize("key", KEYS)
def test_an_archetype_is_a_legal_draft_with_0_cp_left(key):
    sheet = evaluate(Rulebook(built_in()), archetypes()[key].build)
    assert (sheet.problems, sheet.warnings, sheet.cp.left) == ([], [], 0)
    assert not sheet.build.finished
    assert finish_creation(sheet).finished

import pytest

from characters.percentile.starting import starting_points
from rulesapp.percentile.sheet.sheet import evaluate
from tests.factories import PercentileCharacterFactory
from tests.rulesapp.percentile.characters import JOANNE, rulebook
from tests.visitors import Visitor

READY_MADE = starting_points(rulebook())[:-1]


@pytest.mark.parametrize("start", READY_MADE, ids=lambda start: start.key)
def test_a_ready_made_start_is_legal_and_spends_everything(start):
    sheet = evaluate(rulebook(), start.build)
    assert (sheet.problems, sheet.warnings, sheet.initial.left) == ([], [], 0)


def test_every_number_on_the_sheet_explains_itself(db):
    joanne = PercentileCharacterFactory(skills=JOANNE, xp=2)
    page = Visitor(joanne.owner).read(joanne)
    assert "Point swords: Epée 60% = Point swords 30 + Epée 30." in page
    assert "Epée 30% = PCN 14 + creation 16." in page
    assert "Swim, with AGL: 36% = AGL 12 × level 3." in page
    assert "Dodge 12% = AGL 12." in page
    assert "Bonus xp 2 = awarded 2" in page

import pytest

from rulesapp.percentile.rulebook import GAME
from tests.characters.paper.reading import pages, without_spaces
from tests.factories import CampaignFactory, PercentileCharacterFactory
from tests.rulesapp.percentile.characters import JOANNE
from tests.visitors import Visitor


@pytest.fixture
def campaign(db):
    return CampaignFactory(game=GAME)


@pytest.fixture
def joanne(campaign):
    made = PercentileCharacterFactory(campaign=campaign, name="Joanne", skills=JOANNE, xp=2)
    campaign.members.filter(user=made.owner).update(name="Emma Lind")
    return made


def test_the_pack_holds_the_sheet_that_the_player_prints_alone(joanne, make, spinner):
    sign_in, sheet, spare = pages(spinner.get(make(joanne, spares=1), "pack.pdf", sides=1))
    assert "Emma Lind Joanne" in sign_in
    assert "Emma Lind" in sheet
    assert pages(Visitor(joanne.owner).get(joanne, "sheet.pdf")) == [sheet]
    assert "base INT" in spare


def test_the_crib_has_attributes_and_the_best_skills_first(joanne, make, spinner):
    [page] = pages(spinner.get(make(joanne), "crib.pdf"))
    assert without_spaces("Emma Lind 12 14 11 12 9 11% 12% 5% 0") in without_spaces(page)
    assert "Point swords: Epée 60%, Point swords 30%, Electronics 24%" in page


def test_the_pages_say_nothing_of_the_other_game(campaign, joanne, make, spinner):
    said = spinner.read(campaign, "print/") + spinner.read(make(joanne))
    assert "attributes and raised skills" in said
    assert [word for word in ("hitches", "Yarn Spinner", "defenses") if word in said] == []

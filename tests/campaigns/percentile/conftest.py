import pytest

from tests.factories import CampaignFactory, PercentileCharacterFactory
from tests.rulesapp.percentile.characters import JOANNE
from tests.visitors import Visitor


@pytest.fixture
def campaign(db):
    return CampaignFactory(game="percentile")


@pytest.fixture
def gm(campaign):
    return Visitor(campaign.spinner)


@pytest.fixture
def joanne(campaign):
    return PercentileCharacterFactory(
        campaign=campaign, name="Joanne", skills=JOANNE, finished=True
    )


@pytest.fixture
def emma(joanne):
    return Visitor(joanne.owner)


@pytest.fixture
def piet(campaign):
    skills = {"Electronics": 6, "Spot hidden": 4, "Vehicle: Car": 1, "Language: German": 2}
    return PercentileCharacterFactory(
        campaign=campaign, name="Piet", skills=skills, scores={"INT": 15}, finished=True
    )

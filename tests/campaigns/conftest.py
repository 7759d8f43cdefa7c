import pytest

from tests.factories import CampaignFactory, MemberFactory
from tests.visitors import Visitor


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def spinner(campaign):
    return Visitor(campaign.spinner)


@pytest.fixture
def player(campaign):
    return Visitor(MemberFactory(campaign=campaign).user)

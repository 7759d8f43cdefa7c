import pytest

from tests.factories import MemberFactory
from tests.visitors import Visitor


@pytest.fixture
def colleague(campaign):
    """A Yarn Spinner who is no Owner."""
    return Visitor(MemberFactory(campaign=campaign, staff=True, name="Noor").user)


@pytest.fixture
def game(campaign):
    return campaign.games.create(day=campaign.ruleset.today(), title="Lights out")

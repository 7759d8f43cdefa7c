import pytest

from tests.factories import MemberFactory
from tests.visitors import Visitor


@pytest.fixture
def spinner(campaign):
    return Visitor(campaign.spinner)


@pytest.fixture
def player(campaign):
    return Visitor(MemberFactory(campaign=campaign).user)

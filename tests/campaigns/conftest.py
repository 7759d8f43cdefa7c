import pytest

from tests.factories import MemberFactory
from tests.visitors import Visitor


@pytest.fixture(autouse=True)
def sessions(cookie_sessions):
    """A module that needs the site's own sessions overrides this fixture."""


@pytest.fixture
def spinner(campaign):
    return Visitor(campaign.spinner)


@pytest.fixture
def player(campaign):
    return Visitor(MemberFactory(campaign=campaign).user)

import pytest

from tests.campaigns.purses.steps import approved


@pytest.fixture
def ada(campaign):
    return approved(campaign, "Ada Quill")


@pytest.fixture
def bo(campaign):
    return approved(campaign, "Bo Marsh", concept="A fence")

import pytest

from tests.characters.percentile.pages import Player
from tests.factories import PercentileCharacterFactory
from tests.rulesapp.percentile.characters import JOANNE


@pytest.fixture
def newcomer(db):
    return Player(PercentileCharacterFactory())


@pytest.fixture
def joanne(db):
    """Finished, with 6 bonus xp."""
    return Player(PercentileCharacterFactory(name="Joanne", skills=JOANNE, xp=6))

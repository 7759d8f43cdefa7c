import pytest

from tests.campaigns.downtime.playing import open_downtime
from tests.factories import CharacterFactory


@pytest.fixture
def ada(campaign, player):
    takes = ["Influence: Underworld 3", "Contacts: Badger", "Streetwise 2"]
    return CharacterFactory(name="Ada", campaign=campaign, owner=player.user, takes=takes, xp=29)


@pytest.fixture
def downtime(campaign, ada):
    return open_downtime(campaign)

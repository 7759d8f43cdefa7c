import pytest

from tests.factories import CharacterFactory


@pytest.fixture
def ada(db, client):
    """Outside any campaign, with her owner signed in."""
    character = CharacterFactory(name="Ada", takes=["Might 3", "Guns: Pistol 3"], finished=True)
    client.force_login(character.owner)
    return character

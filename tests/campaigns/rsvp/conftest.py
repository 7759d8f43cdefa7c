from datetime import timedelta

import pytest
from django.utils.timezone import localdate

from tests.factories import CharacterFactory


@pytest.fixture
def game(campaign):
    return campaign.games.create(day=localdate() + timedelta(days=9), title="Lights out")


@pytest.fixture
def ada(campaign):
    return CharacterFactory(campaign=campaign, name="Ada Quill", owner__username="sam", xp=1)

import pytest

from campaigns.models.pack import Pack
from tests.factories import CharacterFactory, UserFactory
from tests.visitors import ok, redirect_target


@pytest.fixture
def played_by(campaign):
    def played_by(player, name, **more):
        owner = UserFactory(username=player)
        return CharacterFactory(campaign=campaign, owner=owner, name=name, xp=10, **more)

    return played_by


@pytest.fixture
def ask(campaign, spinner):
    def ask(*characters, **more):
        data = {"size": "letter", "spares": 0} | more
        return spinner.post(campaign, "print/start/", characters=[c.pk for c in characters], **data)

    return ask


@pytest.fixture
def begin(ask):
    def begin(*characters, **more):
        return Pack.objects.get(pk=redirect_target(ask(*characters, **more)).split("/")[-2])

    return begin


@pytest.fixture
def make(begin, spinner):
    def make(*characters, **more):
        pack = begin(*characters, **more)
        ok(spinner.post(pack, "step/"))
        return pack

    return make

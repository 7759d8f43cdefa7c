import pytest

from campaigns.pack import views
from tests.factories import CharacterFactory, UserFactory
from tests.jobs import run_jobs
from tests.visitors import ok, redirect_target


@pytest.fixture(autouse=True)
def worker(monkeypatch):
    monkeypatch.setattr(views, "worker_is_running", lambda: True)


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
def begin(ask, campaign):
    def begin(*characters, **more):
        job = redirect_target(ok(ask(*characters, **more))).split("/")[-2]
        return campaign.packs.get(job=job)

    return begin


@pytest.fixture
def make(begin):
    def make(*characters, **more):
        pack = begin(*characters, **more)
        run_jobs()
        return pack

    return make

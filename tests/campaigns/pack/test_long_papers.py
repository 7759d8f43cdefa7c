"""A long crib or many slips are made by the worker."""

from uuid import uuid4

import pytest

from campaigns.slips import making, paper, views
from characters.jobs import long_requests
from characters.models.jobs import Job
from tests.characters.paper.reading import pages, text, without_spaces
from tests.factories import CharacterFactory
from tests.jobs import run_jobs
from tests.visitors import ok


@pytest.fixture
def prepare(spinner, monkeypatch):
    monkeypatch.setattr(long_requests, "worker_is_running", lambda: True)

    def prepare(thing, path):
        assert "Prepare it" in spinner.read(thing, path)
        ok(spinner.post(thing, path))
        run_jobs()
        return spinner.get(Job.objects.last(), "result/")

    return prepare


def test_a_long_crib(played_by, make, prepare, monkeypatch):
    pack = make(played_by("a", "Ada", takes=["Enemy: The Baron"]))
    monkeypatch.setattr(long_requests, "MOST_ENTRIES", 1)
    assert "The Baron" in text(prepare(pack, "crib.pdf"))


def test_many_slips(campaign, prepare, monkeypatch):
    for module in (paper, views):
        monkeypatch.setattr(module, "SLIPS_AT_A_TIME", 1)
    batch = uuid4()
    for name in ("Lee", "Max"):
        character = CharacterFactory(campaign=campaign, owner=None)
        campaign.slips.create(character=character, player_name=name, batch=batch)
        making.issue_codes(campaign, [character.pk])
    first, second = pages(prepare(campaign, f"slips/{batch}.pdf"))
    assert ("For Lee" in first, "For Max" in second) == (True, True)
    assert "http://testserver/campaigns/claim/" in without_spaces(second)

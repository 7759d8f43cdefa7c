"""What a job has stored does not outlast the right to it."""

import pytest
from django.urls import reverse

from characters.jobs import long_requests
from characters.models.jobs import JobFile
from hitchpost.accounts.data.deleting import delete_account
from hitchpost.hosting.presence import running_as_worker
from tests.campaigns.team.steps import make_link, use_link
from tests.factories import CampaignFactory, CharacterFactory
from tests.jobs import run_jobs
from tests.visitors import Visitor, ok

pytestmark = pytest.mark.django_db

YOUR_DATA = "/accounts/data/characters.zip"


@pytest.fixture
def campaign(monkeypatch):
    monkeypatch.setattr(long_requests, "MOST_ENTRIES", 0)
    with running_as_worker():
        yield CampaignFactory()


@pytest.fixture
def ada(campaign):
    return CharacterFactory(campaign=campaign, name="Ada Quill", finished=True)


def prepare(client, url):
    """Return the address of the reply."""
    job = client.post(url).url
    run_jobs()
    return f"{job}result/"


def client_by_password_link(campaign, user):
    member = campaign.members.get(user=user)
    return use_link(make_link(Visitor(campaign.spinner), member)).client


def test_whoever_uses_a_password_link_finds_none_of_the_accounts_jobs(campaign, ada):
    player, private = Visitor(ada.owner).client, CharacterFactory(owner=ada.owner)
    made = prepare(player, YOUR_DATA)
    ok(player.get(made))
    private.delete()
    waiting = player.post(YOUR_DATA).url
    client = client_by_password_link(campaign, ada.owner)
    run_jobs()
    assert client.get(made).status_code == client.get(waiting).status_code == 404


def test_a_confined_account_can_have_its_data_prepared(campaign, ada):
    client = client_by_password_link(campaign, ada.owner)
    assert client.get(prepare(client, YOUR_DATA))["Content-Type"] == "application/zip"


def test_a_deleted_account_leaves_nothing_in_what_staff_had_prepared(campaign, ada):
    staff, other = Visitor(campaign.spinner).client, CampaignFactory()
    CharacterFactory(campaign=other, finished=True)
    made = prepare(staff, reverse("campaigns:export_roster", args=[campaign.slug]))
    prepare(Visitor(other.spinner).client, reverse("campaigns:export_roster", args=[other.slug]))
    assert "Ada Quill" in staff.get(made).text
    delete_account(ada.owner)
    assert staff.get(made).status_code == 404
    assert JobFile.objects.get().job.maker == other.spinner

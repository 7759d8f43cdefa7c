"""A long list in an XP form keeps what is ticked or typed on its other pages."""

import pytest

from benchmarks.clients.browsing import Page
from campaigns.awards import paging
from campaigns.models.nights import CheckIn
from characters.models import EntryRow
from tests.factories import CampaignFactory, CharacterFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(client, monkeypatch):
    monkeypatch.setattr(paging, "ON_A_PAGE", 2)
    made = CampaignFactory()
    client.force_login(made.spinner)
    return made


@pytest.fixture
def cast(campaign):
    return [CharacterFactory(campaign=campaign, name=n, owner=None) for n in ("Ada", "Bo", "Cy")]


def send(client, page, **fields):
    return client.post(page.request["PATH_INFO"], Page(page.text).fields | fields)


def awarded(campaign):
    rows = EntryRow.objects.filter(one_time_key=campaign.awards.get().pk)
    return {name: -paid for name, paid in rows.values_list("character__name", "paid")}


def test_ticks_and_the_reason_outlast_a_turn_and_a_search(client, campaign, cast):
    ada, _, cy = cast
    first = client.get(f"{campaign.get_absolute_url()}xp/")
    assert str(cy.pk) not in first.text
    second = send(client, first, characters=ada.pk, reason="Tea", amount=2, turn_to=2)
    assert "Also ticked, on other pages: Ada." in second.text
    # Enter in the search box sends the form as its main button does.
    found = send(client, second, characters=cy.pk, find="bo")
    assert not campaign.awards.exists()
    send(client, found)
    assert awarded(campaign) == {"Ada": 2, "Cy": 2}


def test_everyone_can_be_ticked_and_a_bonus_outlasts_a_turn(client, campaign, cast):
    game = campaign.games.create(day=campaign.ruleset.today())
    CheckIn.objects.bulk_create(CheckIn(game=game, character=each) for each in cast)
    everyone = send(client, client.get(f"{campaign.get_absolute_url()}xp/"), tick="came")
    assert len(everyone.context["ticked"]) == 3

    ada, _, cy = (f"bonus-{each.pk}" for each in cast)
    second = send(client, client.get(f"{game.get_absolute_url()}xp/"), turn_to=2, **{ada: -1})
    wrong = send(client, second, **{cy: 2})
    assert 'aria-invalid="true"' in wrong.text
    preview = send(client, wrong, **{ada: 1})
    send(client, preview, confirmed=preview.context["form"].confirmation)
    assert awarded(campaign) == {"Ada": 4, "Bo": 3, "Cy": 5}

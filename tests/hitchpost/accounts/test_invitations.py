"""HITCHPOST_SIGN_UP=invited."""

import re

import pytest
from django.contrib.auth.models import User

from campaigns.models import Dossier
from tests.factories import PASSWORD, CharacterFactory


@pytest.fixture(autouse=True)
def _invited_only(settings, db):
    settings.INVITED_ONLY = True


def claim_link(campaign, owner):
    character = CharacterFactory(campaign=campaign, owner=owner)
    Dossier.objects.create(campaign=campaign, character=character, claim_code="c0de")
    return "/campaigns/claim/c0de/"


def sign_up(client, destination, password=PASSWORD):
    form = {"username": "Ada", "password1": password, "next": destination}
    return client.post("/accounts/signup/", form)


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/accounts/signup/"])
def test_a_stranger_is_told_to_ask_for_an_invitation(client, path):
    page = client.get(path).text
    assert "invitation" in page
    assert "/accounts/signup/" not in page


@pytest.mark.parametrize("kind", ["invitation", "claim"])
def test_a_link_lets_its_holder_sign_up_even_after_a_slip(client, campaign, kind):
    link = f"/campaigns/join/{campaign.invite_code}/"
    link = claim_link(campaign, owner=None) if kind == "claim" else link
    to_sign_up = re.search(r'href="(/accounts/signup/[^"]+)"', client.get(link).text)[1]
    carried = f'name="next" value="{link}"'
    assert carried in client.get(to_sign_up).text
    assert "/accounts/signup/" in client.get("/accounts/login/", {"next": link}).text
    assert carried in sign_up(client, link, password="short").text
    assert sign_up(client, link).url == link


def test_nothing_else_does(client, campaign):
    revoked = f"/campaigns/join/{campaign.invite_code}/"
    campaign.invite_code = ""
    campaign.save()
    used = claim_link(campaign, owner=campaign.spinner)
    for link in ("", "/rules/", "http://[", "/campaigns/join//", revoked, used):
        response = sign_up(client, link)
        assert response.status_code == 403
        assert "You need an invitation" in response.text
    assert not User.objects.filter(username="Ada").exists()

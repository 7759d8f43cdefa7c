"""What a process keeps between requests never outlives its truth, or reaches another viewer."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.loading import load_as_staff
from characters.sheet.figures import Figure
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok

pytestmark = pytest.mark.django_db


@pytest.fixture
def wen(campaign):
    return CharacterFactory(campaign=campaign, takes=["Amnesia"], xp=10)


def test_a_cached_sheet_follows_a_purchase(wen):
    player = Visitor(wen.owner)
    assert "Stealth" not in player.read(wen)
    player.take(wen, "Stealth")
    assert "Stealth" in player.read(wen)


def test_the_staffs_cached_sheet_never_reaches_the_player(campaign, wen):
    spinner, player = Visitor(campaign.spinner), Visitor(wen.owner)
    before = player.read(wen)
    assert "Programmed" not in spinner.read(wen, secrets=1)
    ok(spinner.hide(wen, "Programmed"))
    assert "Programmed" in spinner.read(wen, secrets=1)
    assert "Programmed" not in spinner.read(wen)
    assert player.read(wen) == player.read(wen, secrets=1) == before


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda: User.objects.update(password="another"),
        lambda: User.objects.update(is_active=False),
    ],
)
def test_a_sign_in_that_ends_elsewhere_ends_here_at_once(wen, end):
    player = Visitor(wen.owner)
    assert player.get(wen).status_code == 200
    end()
    assert player.get(wen).status_code == 302


def test_a_sign_in_stored_by_release_0_1_0_still_works(wen, client):
    """Django signs it with the name of the store's class, and it names the backend by its path."""
    signed_in = {
        "_auth_user_id": str(wen.owner.pk),
        "_auth_user_backend": "hitchpost.accounts.backends.NameBackend",
        "_auth_user_hash": wen.owner.get_session_auth_hash(),
    }
    session = Session.objects.create(
        session_key="k" * 32,
        session_data=signing.dumps(signed_in, salt="django.contrib.sessions.SessionStore"),
        expire_date=timezone.now() + timedelta(days=1),
    )
    client.cookies["sessionid"] = session.session_key
    assert client.get(wen.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("partial", ["figures", "listing"])
def test_a_figure_is_text(partial):
    context = {"figures": [Figure(*["<i>{0}"] * 5)], "id": '"><i>'}
    html = render_to_string(f"characters/sheet/_sheet.html#{partial}", context)
    assert "<i>" not in html
    assert "&lt;i&gt;{0}" in html


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Reads SQLite's plan")
def test_loading_a_campaign_reads_its_own_entries_and_not_the_whole_installs(campaign):
    CharacterFactory.create_batch(20, campaign=campaign)
    with CaptureQueriesContext(connection) as queries:
        load_as_staff(campaign.characters.all(), campaign.spinner)
    plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {queries[1]['sql']}").fetchall()
    assert "(character_id=?)" in str(plan)

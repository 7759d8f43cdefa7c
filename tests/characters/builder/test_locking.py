"""A tap is judged and drawn with no lock held, and is right all the same."""

from uuid import uuid4

import pytest
from django.db import connection

from campaigns.models import StaffAction
from characters.builder import views
from characters.builder.page import Page
from characters.models import Receipt
from rulesapp.models import Ruleset
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok, refusal

pytestmark = pytest.mark.django_db


@pytest.fixture
def before_the_lock(monkeypatch):
    def do_once(meanwhile):
        lock = views.lock_if_unchanged

        def interrupted(character):
            monkeypatch.setattr(views, "lock_if_unchanged", lock)
            meanwhile()
            return lock(character)

        monkeypatch.setattr(views, "lock_if_unchanged", interrupted)

    return do_once


def test_xp_that_another_tab_has_just_spent_is_not_spent_again(before_the_lock):
    character = CharacterFactory(takes=["Dodge 2", "Stealth 2"], xp=3)
    player = Visitor(character.owner)
    before_the_lock(lambda: player.take(character, "Stealth 3"))
    assert "there is 0 to spend" in refusal(player.tap(character, "Dodge 3"))
    assert player.sheet(character).xp.unspent == 0


def test_a_rule_that_has_just_changed_prices_the_tap(before_the_lock):
    character = CharacterFactory(campaign=CampaignFactory(), takes=["Dodge 2"], xp=3)
    rules = Ruleset.objects.filter(pk=character.ruleset_id)
    dearer = {"skill_xp": [9, 9, 9, 9, 9]}
    before_the_lock(lambda: rules.update(house_rules=dearer, version=uuid4()))
    assert "costs 9 XP" in refusal(Visitor(character.owner).tap(character, "Dodge 3"))


def test_rows_are_priced_outside_the_transaction(monkeypatch):
    character, depths = CharacterFactory(), []
    monkeypatch.setattr(
        Page, "changes_from", lambda *pages: depths.append(len(connection.savepoint_ids)) or ""
    )
    Visitor(character.owner).take(character, "Dodge 1", once=uuid4())
    assert depths == [len(connection.savepoint_ids)]


def test_a_fault_after_the_saving_does_not_call_the_tap_lost(monkeypatch):
    character = CharacterFactory()
    player = Visitor(character.owner)
    player.client.raise_request_exception = False
    monkeypatch.setattr(Page, "changes_from", lambda *pages: 1 / 0)
    assert ok(player.tap(character, "Dodge 1", once=uuid4()))["HX-Trigger"] == "poll"
    assert player.level(character, "Dodge") == 1


def test_a_grant_is_not_saved_without_its_line_in_the_staff_log(monkeypatch):
    campaign = CampaignFactory()
    character, staff = CharacterFactory(campaign=campaign, finished=True), Visitor(campaign.spinner)
    staff.client.raise_request_exception = False
    monkeypatch.setattr(StaffAction, "save", lambda line: 1 / 0)
    reply = staff.tap(character, "Dodge 1", at="adjust/skills/", reason="Earned", once=uuid4())
    assert (reply.status_code, staff.level(character, "Dodge")) == (500, 0)
    assert not Receipt.objects.exists()

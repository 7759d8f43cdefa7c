"""Changes to many characters are worked out with no lock, and are still right and whole."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from campaigns.awards.giving import Shares, give_award
from campaigns.importing.carrying import CarriedCharacter, hold_carried, preview_carried
from characters import holding, saving
from characters.loading import load_as_staff
from characters.models import Character, EntryRow
from characters.saving import Batch, addition_to, bump_revision
from characters.story import Story
from rulesapp.engine.builds import Build
from rulesapp.engine.carried import CarriedSheet
from rulesapp.engine.problems import Refused
from rulesapp.models import Ruleset
from tests.campaigns.rules.changing import brew
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign():
    return CampaignFactory()


def load(character):
    return load_as_staff(Character.objects.filter(pk=character.pk), None)[0]


def test_a_batch_redoes_only_those_that_moved_and_never_many_under_the_lock(campaign, monkeypatch):
    moving, leaving, _ = (CharacterFactory(campaign=campaign) for _ in range(3))
    seen = []
    batch = Batch(campaign.characters.filter(archived=False), None, seen.append)
    batch.results()
    bump_revision(load(moving))
    Character.objects.filter(pk=leaving.pk).update(archived=True)
    assert len(batch.results(lock=True)) == 2
    assert [loaded.character for loaded in seen[3:]] == [moving]
    monkeypatch.setattr(saving, "PORTION", 1)
    Ruleset.renew_versions()
    with pytest.raises(Refused, match="Many characters changed"):
        batch.results(lock=True)


def test_an_award_meets_the_cap_as_it_stands_after_a_tap_in_between(campaign):
    ada, wen = (CharacterFactory(campaign=campaign, xp=29) for _ in range(2))
    offered = Shares(campaign, {ada.pk: 3, wen.pk: 3}, by=campaign.spinner)
    assert [share.lost for share in offered.load()] == [2, 2]
    Visitor(ada.owner).post(ada, "build/skills/", kind="skill", key="cooking", level=1)
    spent, revision = load(ada).sheet.xp.spent, load(ada).character.revision
    give_award(campaign, offered.load(lock=True), by=None, reason="Tea", dated=date(2020, 1, 1))
    assert spent
    assert [load(each).sheet.xp.forfeited for each in (ada, wen)] == [max(0, 2 - spent), 2]
    after = load(ada)
    assert (after.build.history[-1].reason, after.character.revision) == ("Tea", revision + 1)
    assert ada.entries.last().position == after.character.last_position


def test_only_an_addition_to_the_history_is_saved_in_bulk(campaign):
    with pytest.raises(ValueError, match="end of a history"):
        addition_to(load(CharacterFactory(campaign=campaign)), Build())


def test_what_a_killed_import_held_is_in_no_campaign_and_goes_after_an_hour(campaign, monkeypatch):
    CharacterFactory(campaign=campaign)
    before = [model.objects.count() for model in (Character, EntryRow, Ruleset)]
    juno = CarriedCharacter(Story("Juno"), CarriedSheet({"Might": 2}, ()), money=5)
    hold_carried(holding.Holding(), [preview_carried(campaign, juno)], None)
    holding.delete_left_behind()
    assert (Character.objects.count(), campaign.characters.count()) == (2, 1)
    later = timezone.now() + timedelta(minutes=61)
    monkeypatch.setattr(timezone, "now", lambda: later)
    holding.delete_left_behind()
    assert [model.objects.count() for model in (Character, EntryRow, Ruleset)] == before


def test_refunds_past_the_limit_wait_for_another_payment(campaign, client, monkeypatch):
    monkeypatch.setattr("campaigns.corrections.forms.MOST_REFUNDS", 1)
    CharacterFactory.create_batch(2, campaign=campaign, takes=["Voice"], finished=True)
    brew(campaign, {"boon": {"voice": {"levels": [{"cp": 0}]}}})
    client.force_login(campaign.spinner)
    page = f"{campaign.get_absolute_url()}refunds/"
    tickets = [ticket for each in client.get(page).context["owed"] for ticket in each.refunds]
    after = client.post(f"{page}pay/", {"refunds": tickets}, follow=True)
    assert "still to be refunded: 1." in after.text
    assert len(after.context["owed"]) == 1

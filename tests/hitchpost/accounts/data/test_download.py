"""The download of “Your data” holds all that deleting the account would delete."""

import json
from datetime import date

import pytest
from django.apps import apps
from django.db.models import CASCADE

from campaigns.exports.records import record_tables
from campaigns.models import Campaign
from campaigns.models.nights import CheckIn, GameNight
from campaigns.notes.records import add_notes
from campaigns.rules.homebrew import files as rules_files
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory, UserFactory
from tests.hitchpost.accounts.data.test_account_data import download
from tests.visitors import Visitor, ok

pytestmark = pytest.mark.django_db

# What goes with a campaign and has no table in its records, and why.
NOT_IN_A_TABLE = {
    "EntryRow": "its secrets are listed in words",
    "ImportedCharacter": "its name is in the table of imports",
    "RememberedMapping": "it holds settings, and nothing that anyone wrote",
    "CalendarFeed": "it is only a key, and must not travel in a file",
    "PackPart PackChunk": "they are a pack's pages",
    "Pack PackLine LastPrinted RuleImpact": "they are worked out from the characters",
    "Summary RatingRow": "they are worked out from the characters, for the roster",
}


@pytest.fixture
def founder():
    return Visitor(UserFactory())


@pytest.fixture
def campaign(founder):
    campaign = CampaignFactory(spinner=founder.user, slug="dock", house_rules={"xp_cap": 44})
    badger = CharacterFactory(
        campaign=campaign, owner=None, name="Badger", takes=["Amnesia"], finished=True
    )
    ok(founder.hide(badger, "Programmed"))
    ok(founder.award(campaign, 3, badger))
    ok(founder.post(badger, "comment/", text="A fine hat"))
    add_notes(campaign, [(badger, "Owes\nNiska")], by=None)
    game = GameNight.objects.create(campaign=campaign, day=date(2026, 3, 7), notes="Bring soup")
    CheckIn.objects.create(game=game, character=badger)
    return campaign


def test_a_campaign_that_would_go_is_there_whole(founder, campaign):
    archive = download(founder)
    assert archive.namelist() == [
        "badger.json",
        "records/dock/rules.json",
        "records/dock/campaign.json",
    ]
    assert b"Programmed" not in archive.read("badger.json")
    elsewhere = rulebook_for(Ruleset.standard_one())
    rules = rules_files.read_rules_file(archive.read("records/dock/rules.json"), elsewhere)
    assert rules.house_rules["xp_cap"] == 44
    records = json.loads(archive.read("records/dock/campaign.json"))
    assert [secret["secret"] for secret in records["secrets"]] == ["Gained Programmed"]
    assert [note["text"] for note in records["staff_notes"]] == ["Owes\nNiska"]
    assert [comment["text"] for comment in records["comments"]] == ["A fine hat"]
    assert [game["notes"] for game in records["games"]] == ["Bring soup"]
    assert records["check_ins"] == [{"day": "2026-03-07", "character_name": "Badger"}]
    assert [(line["Character"], line["Balance"]) for line in records["xp"]] == [("Badger", 3)]


@pytest.mark.parametrize("other_is_staff", [True, False])
def test_nothing_of_a_campaign_that_would_stay_is_there(founder, campaign, other_is_staff):
    MemberFactory(campaign=campaign, staff=other_is_staff)
    assert download(founder).namelist() == []


def test_a_player_gets_the_comments_on_their_character_and_none_of_its_secrets(founder, campaign):
    wen = CharacterFactory(campaign=campaign, name="Wen", takes=["Amnesia"], finished=True)
    ok(founder.hide(wen, "Programmed"))
    ok(founder.post(wen, "comment/", text="Well played"))
    archive = download(Visitor(wen.owner))
    assert archive.namelist() == ["wen.json", "records/comments.json", "records/news.json"]
    assert [c["text"] for c in json.loads(archive.read("records/comments.json"))] == ["Well played"]
    assert b"Programmed" not in b"".join(map(archive.read, archive.namelist()))


def deleted_with(*owners):
    found = {
        model
        for model in apps.get_models()
        for field in model._meta.fields
        if field.related_model in owners and field.remote_field.on_delete is CASCADE
    }
    return set(owners) if found <= set(owners) else deleted_with(*found | set(owners))


def test_every_kind_of_record_that_goes_with_a_campaign_is_in_its_download(campaign):
    in_tables = {rows.model for rows in record_tables(campaign).values()}
    others = deleted_with(Campaign, Ruleset) - in_tables - {Campaign, Ruleset}
    assert {model.__name__ for model in others} == set(" ".join(NOT_IN_A_TABLE).split())

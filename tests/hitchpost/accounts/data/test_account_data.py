import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from characters.models import Character, EntryRow
from rulesapp.models import Ruleset
from tests.characters.files.samples import typed
from tests.characters.transfer.files import export_file, import_file
from tests.factories import PASSWORD, CampaignFactory, CharacterFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, ok, refusal, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def me():
    return Visitor(UserFactory())


def download(visitor):
    return ZipFile(BytesIO(visitor.client.get("/accounts/data/characters.zip").getvalue()))


def page(visitor):
    return words(visitor.client.get("/accounts/data/"))


def delete(visitor, password=PASSWORD):
    return visitor.client.post("/accounts/data/delete/", {"password": password})


def test_the_zip_has_each_of_my_characters_and_keeps_namesakes_apart(me):
    mine = [CharacterFactory(owner=me.user, name=name) for name in ("Wen", "WEN", "Wen 2", "林美")]
    ok(me.post(mine[0], "archive/"))
    CharacterFactory(campaign=CampaignFactory(spinner=me.user), name="A player of mine")
    archive = download(me)
    assert archive.namelist() == ["wen.json", "wen-2.json", "wen-2-2.json", "林美.json"]
    assert json.loads(archive.read("wen-2.json"))["name"] == "WEN"
    assert archive.read("wen.json") == export_file(me, mine[0])


def test_more_characters_take_no_more_queries(me):
    def queries():
        CharacterFactory.create_batch(2, owner=me.user, xp=3)
        with CaptureQueriesContext(connection) as made:
            download(me)
        return len(made)

    assert queries() == queries()


def test_a_wrong_password_deletes_nothing_and_guesses_are_limited(me):
    assert "isn't your password" in refusal(delete(me, "a guess"))
    for _ in range(10):
        delete(me, "a guess")
    assert "Too many wrong passwords" in refusal(delete(me))
    assert User.objects.exists()


def test_the_only_owner_of_other_people_must_hand_over_first(me):
    campaign = CampaignFactory(spinner=me.user, name="Dock Nine")
    player = MemberFactory(campaign=campaign, staff=True)
    assert "only Owner of Dock Nine" in page(me)
    assert "Make someone else an Owner first." in refusal(delete(me))
    player.role = "owner"
    player.save()
    assert "Your place in Dock Nine" in page(me)
    ok(delete(me))
    assert list(campaign.members.all()) == [player]


def test_a_campaign_with_nobody_else_goes_and_so_do_private_rules(me):
    campaign = CampaignFactory(spinner=me.user, name="Dock Nine")
    npc = CharacterFactory(campaign=campaign, owner=None, xp=3)
    me.take(npc, "Dodge 1")
    import_file(me, typed(name="At home", house_rules={"xp_cap": 40}))
    away = import_file(me, typed(name="Away", house_rules={"xp_cap": 50}))
    ok(me.post(away, f"campaign/join/{campaign.slug}/"))
    assert "At home, Away" in page(me)
    assert "The campaign Dock Nine, which nobody else is in" in page(me)
    ok(delete(me))
    assert not any(model.objects.exists() for model in (User, Campaign, Character, EntryRow))
    assert not Ruleset.objects.filter(standard=False).exists()
    assert me.client.get("/accounts/data/").url.startswith("/accounts/login/")


def test_other_peoples_characters_keep_everything_that_i_entered(me):
    campaign = CampaignFactory(spinner=me.user)
    successor = Visitor(MemberFactory(campaign=campaign, role="owner").user)
    wen = CharacterFactory(campaign=campaign, takes=["Amnesia"], finished=True)
    ok(me.award(campaign, 3, wen))
    ok(me.hide(wen, "Programmed"))
    ok(me.post(wen, "comment/", text="Well played"))
    before = successor.load(wen)
    ok(delete(me))
    after = successor.load(wen)
    assert (after.build, after.hidden) == (before.build, before.hidden)
    assert "Well played" in successor.read(wen, "staff/")
    assert "Awarded 3 XP" in Visitor(wen.owner).read(wen, "history/")
    assert me.user.username.encode() + b'"' not in export_file(successor, wen)

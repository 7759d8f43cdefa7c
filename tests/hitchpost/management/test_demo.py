import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError

from campaigns.models import Campaign
from characters.loading import load_character
from characters.models import Character, State
from hitchpost.demo import add_demo
from tests.factories import PASSWORD, CampaignFactory, UserFactory
from tests.rulesapp.percentile.characters import ref
from tests.visitors import Visitor

pytestmark = pytest.mark.django_db


def row_counts():
    return {model: model.objects.count() for model in apps.get_models()}


def test_the_demo_holds_what_scripts_rely_on():
    add_demo(password="open sesame", characters=3)
    campaign = Campaign.objects.get(slug="demo")
    roles = dict(campaign.members.values_list("user__username", "role"))
    assert roles == {
        "spinner": "owner",
        "door": "door",
        **{f"player{n}": "player" for n in (1, 2, 3)},
    }
    assert User.objects.get(username="outsider").check_password("open sesame")

    wen, ada = (Character.objects.get(owner__username=f"player{n}") for n in (1, 2))
    assert (wen.name, ada.name) == ("Wen Tallow", "Ada Quill")
    assert wen.state == ada.state == State.APPROVED
    loaded = load_character(wen.pk, User.objects.get(username="spinner"))
    assert "amnesia" in {entry.key for entry in loaded.build.creation}
    secrets = {(entry.key, entry.detail) for entry in loaded.hidden}
    assert secrets == {("programmed", ""), ("enemy", "Marshal Okoro")}

    assert {row.item["kind"] for row in wen.kit.all()} == {"weapon", "armor", "thing"}
    assert set(campaign.scenes.get().characters) == {wen, ada}

    *past, latest, coming = campaign.games.order_by("day")
    assert [(g.check_ins.count(), g.attendance_awards.count()) for g in past] == [(3, 3), (3, 3)]
    assert campaign.games.latest_begun() == latest
    assert not latest.awards.exists()
    assert coming.is_to_come

    unread = campaign.news.filter(character=ada, is_read=False)
    assert sorted(unread.values_list("topic", flat=True)) == ["downtime", "rumour", "rumour"]


def test_the_percentile_campaign_has_a_history_and_accounts_of_its_own():
    add_demo(password="open sesame", characters=2)
    gm = Visitor(User.objects.get(username="gm"))
    joanne = Character.objects.get(owner__username="crew1")
    electronics = gm.sheet(joanne).line(ref("Electronics"))
    assert (electronics.value.value, electronics.xp.total) == (37, 1)
    campaign = Campaign.objects.get(slug="demo-percentile")
    table = gm.read(campaign, "table/")
    assert "Day 65" in table
    assert "rolled unseen · rolled 17 Success" in table
    assert "Ilya Renn" in gm.read(campaign, "desk/")
    assert Character.objects.filter(owner__username="player1").count() == 1


def test_adding_it_twice_only_sets_the_password():
    add_demo(password="first", characters=8)
    before = row_counts()
    assert [demo.players for demo in add_demo(password="second", characters=8).demos] == [8, 4]
    assert row_counts() == before
    assert User.objects.get(username="player1").check_password("second")


@pytest.mark.parametrize("name", ["spinner", "Player2", "GM"])
def test_a_real_account_of_the_same_name_is_never_touched(name):
    real = UserFactory(username=name)
    before = row_counts()
    with pytest.raises(CommandError, match="a real account is called"):
        add_demo(password="open sesame", characters=2)
    real.refresh_from_db()
    assert real.check_password(PASSWORD)
    assert row_counts() == before


def test_a_demo_account_that_someone_made_their_own_keeps_its_password():
    add_demo(password="first", characters=2)
    spinner = User.objects.get(username="spinner")
    spinner.set_password("mine alone")
    spinner.save()
    assert add_demo(password="second", characters=2).taken_over == ["spinner"]
    assert User.objects.get(username="spinner").check_password("mine alone")
    assert User.objects.get(username="player1").check_password("second")


def test_a_real_campaign_at_the_same_address_is_never_touched():
    Campaign.objects.filter(pk=CampaignFactory().pk).update(slug="demo")
    before = row_counts()
    with pytest.raises(CommandError, match="a real campaign is at /campaigns/demo/"):
        add_demo(password="open sesame", characters=2)
    assert row_counts() == before

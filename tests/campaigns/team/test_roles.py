from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from campaigns.models import Member, Role
from characters.models import Portrait
from tests.campaigns.nights.steps import check_in, confirm, preview_award
from tests.campaigns.team.steps import set_role
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal, words


@pytest.fixture
def door(campaign):
    return Visitor(MemberFactory(campaign=campaign, role=Role.DOOR).user)


def test_all_staff_of_an_older_campaign_become_its_owners(campaign, colleague, player):
    migration = import_module("campaigns.migrations.0007_roles")
    other = CampaignFactory()
    migration.return_to_two_roles(apps, None)
    assert set(Member.objects.values_list("role", flat=True)) == {"staff", "player"}
    migration.make_staff_owners(apps, None)
    assert dict(Member.objects.values_list("user", "role")) == {
        campaign.spinner.pk: "owner",
        colleague.user.pk: "owner",
        other.spinner.pk: "owner",
        player.user.pk: "player",
    }


def test_a_yarn_spinner_looks_after_players_but_changes_no_role(campaign, colleague, door, player):
    before = list(campaign.members.values())
    for member in campaign.members.all():
        upkeep = [] if member.role == Role.PLAYER else ["remove", "rename"]
        for change in (*Role.values, "hand-over", *upkeep):
            assert set_role(colleague, member, change).status_code == 403
    assert list(campaign.members.values()) == before
    ok(set_role(colleague, player.user.memberships.get(), "remove"))
    assert not player.user.memberships.exists()


def test_a_door_checks_in_and_learns_nothing_else(campaign, game, spinner, door):
    wen = CharacterFactory(campaign=campaign, name="Wen Tallow", takes=["Amnesia"], xp=1)
    npc = CharacterFactory(campaign=campaign, name="Marshal Okoro", owner=None, xp=1)
    check_in(door, game, wen)
    check_in(spinner, game, npc)
    ok(confirm(spinner, preview_award(spinner, game, {wen: 0})))
    pages = door.read(game) + door.read(campaign, "games/") + door.read(wen, "check/")
    assert "Wen Tallow" in pages
    assert "Checked in: Lights out" in pages
    pages += refusal(door.post(game, "check-in/", character=wen.pk))
    assert not any(text in pages for text in ("XP", "Okoro", "Open the sheet", "PDF"))
    assert door.get(npc, "check/").status_code == 404
    assert door.post(game, "check-in/", character=npc.pk).status_code == 404

    seen = door.get(game).context["revision"]
    ok(spinner.hide(wen, "Programmed"))
    ok(spinner.post(wen, "staff/notes/", text="Watch her"))
    ok(spinner.award(campaign, 1, npc))
    assert door.poll(game, "", seen).status_code == 204


def test_a_door_sees_small_portraits_of_those_on_the_list(campaign, door):
    guest, npc = (
        CharacterFactory(campaign=campaign),
        CharacterFactory(campaign=campaign, owner=None),
    )
    for each in (guest, npc):
        Portrait.objects.create(character=each, large=b"x", small=b"x")
    asked = [(guest, "small"), (guest, "large"), (npc, "small")]
    found = [door.get(each, f"portrait/{size}.jpg").status_code for each, size in asked]
    assert found == [200, 404, 404]


def test_a_door_plays_and_hears_nothing_of_the_desk(campaign, door):
    theirs, others = (
        CharacterFactory(campaign=campaign, **more) for more in ({"owner": door.user}, {})
    )
    Visitor(others.owner).hand_in(others)
    door.hand_in(theirs)
    assert door.get(campaign).context["waiting"].for_staff == 0
    assert "Open the sheet" in door.read(theirs, "check/")


def test_people_and_the_door_follow_a_change_of_name(campaign, game, spinner, player):
    CharacterFactory(campaign=campaign, owner=player.user)
    pages = [(campaign, "people/"), (game, "")]
    seen = [(*page, spinner.get(*page).context["revision"]) for page in pages]
    assert [spinner.poll(*each).status_code for each in seen] == [204, 204]
    ok(player.post(campaign, "my-name/", known_as="Bea Ortiz"))
    for each in seen:
        text = words(spinner.poll(*each))
        assert "Bea Ortiz" in text
        assert player.user.username not in text.split()


def test_an_invitation_describes_the_campaign_and_its_next_game(campaign):
    campaign.description = "Monthly, by the docks."
    campaign.save()
    day = campaign.ruleset.today() + timedelta(days=3)
    campaign.games.create(day=day, title="Called off", cancelled=True)
    campaign.games.create(day=day + timedelta(days=1), title="The wake", notes="Door code 4411")
    page = words(Client().get(f"/campaigns/join/{campaign.invite_code}/"))
    assert page.index("Monthly, by the docks.") < page.index("The wake") < page.index("Sign up")
    assert "Called off" not in page
    assert "4411" not in page

from uuid import uuid4

import pytest

from campaigns.members import membership
from hitchpost.accounts.data.deleting import delete_account
from rulesapp.engine.builds import Entry
from rulesapp.engine.waivers import waived_rules
from rulesapp.models import Ruleset
from tests.campaigns.rules.changing import brew
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok, refusal


def made_up(name, cp=2, **more):
    return {"name": name, "summary": "Made up.", "levels": [{"cp": cp}], **more}


LUCK = Entry("boon", "x-luck")
HOMEBREW = {
    "boon": {"x-luck": made_up("Luck"), "x-pluck": made_up("Pluck")},
    "hitch": {"x-marked": made_up("Marked by Okoro")},
}


@pytest.fixture
def wen(campaign, spinner, player):
    brew(campaign, HOMEBREW)
    wen = CharacterFactory(campaign=campaign, owner=player.user, takes=[LUCK, "Amnesia"], xp=5)
    ok(spinner.hide(wen, Entry("hitch", "x-marked")))
    return wen


@pytest.fixture
def elsewhere(player):
    other = CampaignFactory(name="Far Station")
    membership.add_member(other, player.user, known_as="Wen's player")
    return other


def private_rulesets():
    return Ruleset.objects.filter(standard=False, campaign=None)


def join(player, character, campaign):
    return player.post(character, f"campaign/join/{campaign.slug}/")


def test_one_that_leaves_keeps_what_it_needs_and_no_secret(campaign, player, wen):
    brew(campaign, HOMEBREW | {"boon": {"x-luck": made_up("Luck", withdrawn=True)}})
    ok(player.post(wen, "campaign/leave/"))
    brew(campaign, {"hitch": HOMEBREW["hitch"]})
    own = private_rulesets().get()
    assert {kind: list(entries) for kind, entries in own.homebrew.items()} == {"boon": ["x-luck"]}
    assert Ruleset.objects.filter(version=own.version).count() == 1
    assert "Luck" in player.read(wen)
    assert player.sheet(wen).notices == []


def test_a_copy_keeps_it_too_and_a_second_sending_makes_nothing(player, wen):
    key = uuid4()
    for _ in range(2):
        ok(player.post(wen, "copy/", once=key))
    copy = private_rulesets().get().characters.get()
    assert list(copy.ruleset.homebrew) == ["boon"]
    assert "Luck" in player.read(copy)


@pytest.mark.parametrize("theirs", [{"x-pluck": made_up("Pluck")}, {"x-luck": made_up("Lucre")}])
def test_a_campaign_that_lacks_it_or_means_something_else_refuses(player, wen, elsewhere, theirs):
    brew(elsewhere, {"boon": theirs})
    ok(player.post(wen, "campaign/leave/"))
    lacks = "has homebrew that Far Station lacks: Luck."
    assert lacks in player.read(wen, "campaign/")
    assert lacks in refusal(join(player, wen, elsewhere))


def test_staff_are_shown_what_differs_and_an_exception_stays_behind(
    spinner, player, wen, elsewhere
):
    rule = "prerequisite:skill:computer-hacking"
    ok(spinner.post(wen, "staff/exceptions/", rule=rule, reason="Self-taught"))
    player.take(wen, "Computer Hacking")
    brew(elsewhere, {"boon": {"x-luck": made_up("Luck", cp=6)}})
    ok(player.post(wen, "campaign/leave/"))
    ok(join(player, wen, elsewhere))
    assert waived_rules(player.load(wen).build) == set()
    staff = Visitor(elsewhere.spinner)
    desk = staff.read(elsewhere, "desk/")
    assert "Luck works differently here" in desk
    assert "Computer Hacking needs a level of Computer Operations" in desk
    assert "Computer Hacking without Computer Operations (Self-taught)" in desk

    ok(staff.verdict(wen, "decline", text="No"))
    assert player.load(wen).book.catalogue.boons["x-luck"].levels[0].cp == 2
    ok(join(player, wen, elsewhere))
    ok(staff.verdict(wen))
    ok(player.post(wen, "campaign/leave/"))
    assert private_rulesets().get().homebrew["boon"]["x-luck"]["levels"][0]["cp"] == 6


def test_one_that_comes_back_finds_its_secrets_again(campaign, spinner, player, wen):
    ok(player.post(wen, "campaign/leave/"))
    ok(join(player, wen, campaign))
    assert "Marked by Okoro" in spinner.read(wen, "staff/")


def test_deleting_accounts_keeps_a_guests_homebrew_and_leaves_no_ruleset_over(
    campaign, player, wen
):
    campaign.members.filter(user=player.user).delete()
    delete_account(campaign.spinner)
    assert "Luck" in player.read(wen)
    delete_account(player.user)
    assert not Ruleset.objects.filter(standard=False).exists()

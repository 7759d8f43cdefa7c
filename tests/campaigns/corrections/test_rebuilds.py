from datetime import date
from uuid import uuid4

import pytest

from campaigns.awards import giving
from campaigns.in_play import earning_characters
from campaigns.models.nights import CheckIn, GameNight
from characters.saving import create_character
from characters.story import Story
from rulesapp.engine.experience import opening_pool
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.rulesapp.percentile import characters as percentile
from tests.visitors import Visitor, ok, refusal, words


@pytest.fixture
def old(campaign, spinner, player):
    old = CharacterFactory(campaign=campaign, owner=player.user, takes=["Dodge 2"], xp=30)
    player.take(old, "Agility 3")
    ok(spinner.award(campaign, 10, old))
    return old


def grant_rebuild(spinner, old):
    key = uuid4()
    for _ in range(2):
        ok(spinner.post(old, "staff/rebuild/", once=key, reason="New rules"))
    return old.rebuilds.get()


def approve(spinner, player, new, **more):
    player.hand_in(new)
    return spinner.verdict(new, **more)


def test_a_rebuild_has_the_old_choices_and_all_the_xp_and_takes_over(
    campaign, spinner, player, old
):
    old.marks.create(position=1, kind="wound", amount=1)
    game = GameNight.objects.create(campaign=campaign, day=date(2026, 3, 7))
    CheckIn.objects.create(game=game, character=old)
    new = grant_rebuild(spinner, old)
    assert (player.level(new, "Dodge"), player.level(new, "Agility")) == (2, 2)
    assert player.sheet(new).xp.opening == 40
    assert "A rebuild is open" in player.read(old)
    assert "Rebuild News from the Yarn Spinners" in words(player.client.get("/characters/"))
    assert list(earning_characters(campaign)) == [old]

    player.take(old, "Dodge 3")
    ok(spinner.award(campaign, 4, old))
    player.take(new, "Might 3", at="spend/attributes/")
    ok(approve(spinner, player, new))

    old.refresh_from_db()
    assert (old.state, player.load(new).character.state) == ("retired", "approved")
    assert player.sheet(new).xp.unspent == 40 + 4 - 15
    assert campaign.members.get(user=player.user).active_character == new
    assert list(earning_characters(campaign)) == [new] == [game.check_ins.get().character]
    assert [each.marks.filter(kind="wound").count() for each in (new, old)] == [1, 1]
    assert "Earned since the rebuild began" in player.read(new, "history/")


def test_the_cap_takes_nothing_unannounced_and_sending_back_lets_it_be_spent(
    campaign, spinner, player, old
):
    new = grant_rebuild(spinner, old)
    player.take(new, "Might 3", at="spend/attributes/")
    player.take(old, "Might 3")
    ok(spinner.award(campaign, 8, old))
    warning = "With 33 left of the opening pool and a cap of 30, 3 XP would be lost"
    assert warning in refusal(approve(spinner, player, new))
    assert player.load(old).character.state == "approved"
    ok(spinner.verdict(new, "decline", text="Spend some more"))
    assert player.sheet(new).xp.opening == 33


def test_an_award_that_is_reversed_meanwhile_leaves_the_pool_too(spinner, player, old):
    new = grant_rebuild(spinner, old)
    player.take(new, "Might 3", "Might 4", at="spend/attributes/")
    award = player.load(old).build.history[-1]
    ok(spinner.post(old, f"history/{award.id}/reverse/", reason="A mistake"))
    assert "10 XP has been taken back" in refusal(approve(spinner, player, new))
    ok(spinner.verdict(new, "decline", text="Undo one"))
    ok(player.post(new, f"history/{player.entry(new, 'Might').id}/undo/"))
    ok(approve(spinner, player, new))
    assert player.sheet(new).xp.unspent == 30 - 15


def test_an_award_that_went_to_a_rebuild_is_not_passed_off_as_taken_back(
    campaign, spinner, player, old
):
    new = grant_rebuild(spinner, old)
    player.take(new, "Might 3", at="spend/attributes/")
    ok(approve(spinner, player, new))
    [kept] = giving.Recipients(campaign.awards.get(), by=spinner.user).take_back(reason="A mistake")
    assert "rebuilt" in kept.obstacle
    assert [player.sheet(each).xp.unspent for each in (old, new)] == [25, 25]


def test_a_rebuild_keeps_the_secrets_secret(campaign, spinner, player):
    old = CharacterFactory(campaign=campaign, owner=player.user, takes=["Amnesia"], finished=True)
    ok(spinner.hide(old, "Enemy: Marshal Okoro"))
    new = grant_rebuild(spinner, old)
    assert "Okoro" in spinner.read(new, "staff/")
    for path in ("", "history/", "export/"):
        assert b"Okoro" not in ok(player.get(new, path)).getvalue()


@pytest.mark.parametrize("how", ["called off", "old leaves", "new leaves", "player leaves"])
def test_a_rebuild_that_ends_unapproved_leaves_a_draft_with_no_xp(
    campaign, spinner, player, old, how
):
    new = grant_rebuild(spinner, old)
    player.take(new, "Might 3", at="spend/attributes/")
    who, thing, path = {
        "called off": (spinner, old, "staff/rebuild/call-off/"),
        "old leaves": (player, old, "campaign/leave/"),
        "new leaves": (player, new, "campaign/leave/"),
        "player leaves": (player, campaign, "leave/"),
    }[how]
    ok(who.post(thing, path))
    draft = player.load(new)
    assert (draft.build.history, draft.character.rebuild_of, draft.character.archived) == (
        (),
        None,
        True,
    )
    assert (player.load(old).character.state, player.sheet(old).xp.unspent) == ("approved", 25)


def test_only_an_approved_character_is_rebuilt(campaign, spinner):
    draft = CharacterFactory(campaign=campaign)
    answer = spinner.post(draft, "staff/rebuild/", reason="Why not")
    assert "Only an approved character" in refusal(answer)


def test_a_percentile_rebuild_has_what_training_and_awards_gave(db):
    campaign = CampaignFactory(game="percentile")
    gm, player = Visitor(campaign.spinner), Visitor(MemberFactory(campaign=campaign).user)
    build = percentile.veteran().train("Swim", [1, 2]).bonus("Swim", 3).build
    old = create_character(
        by=None, owner=player.user, ruleset=campaign.ruleset, story=Story("Jo"), build=build
    )
    ok(gm.post(old, "staff/exceptions/", rule="attribute-range:STR", reason="Augmented"))
    new = grant_rebuild(gm, old)
    assert opening_pool(player.load(new).build) == 5
    assert "STR outside the range. Augmented" in player.read(new)
    ok(approve(gm, player, new))
    assert player.sheet(new).bonus_xp == 5
    assert "Exception made" in player.read(new, "history/")

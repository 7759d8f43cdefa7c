from functools import partial

import pytest

from characters.models import Character
from rulesapp.engine.experience import opening_pool
from rulesapp.games import all_engines
from tests.campaigns.members.test_deleting import delete
from tests.campaigns.members.test_parting import claim_link, opens
from tests.campaigns.memorial.test_endings import BACK, END, change
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal, run_concurrently

HALF = {"legacy_xp_percent": 50}


@pytest.fixture
def campaign(db):
    return CampaignFactory(house_rules=HALF)


@pytest.fixture
def wen(campaign, player):
    """She has retired with 21 XP, and so leaves 10."""
    character = CharacterFactory(campaign=campaign, owner=player.user, name="Wen", xp=21)
    ok(player.post(character, END))
    return character


def start(player, campaign):
    ok(player.post(campaign, "characters/new/", start="blank"))
    return Character.objects.latest("created_at")


def pools(player, *characters):
    return [opening_pool(player.load(each).build) for each in characters]


def spend(player, draft):
    player.take(draft, "Dodge", at="spend/skills/")
    assert player.sheet(draft).xp.opening == 9


def approve(spinner, player, draft):
    player.hand_in(draft)
    ok(spinner.verdict(draft))


def inherit(player, campaign, draft):
    return player.post(draft, f"campaign/legacy/{campaign.endings.get().pk}/")


@pytest.mark.parametrize("engine", all_engines(), ids=lambda engine: engine.key)
def test_rules_with_no_legacy_are_written_without_it(engine):
    assert "legacy_xp_percent" not in engine.house_rules().model_dump(mode="json")
    assert engine.house_rules(**HALF).model_dump(mode="json").items() >= HALF.items()


def test_by_default_nothing_is_left(db):
    campaign = CampaignFactory()
    old = CharacterFactory(campaign=campaign, xp=20)
    player = Visitor(old.owner)
    ok(player.post(old, END))
    assert pools(player, start(player, campaign)) == [0]


def test_the_next_character_inherits_and_the_one_after_does_not(campaign, spinner, player, wen):
    ok(change(player, wen))
    heir = start(player, campaign)
    approve(spinner, player, heir)
    assert player.sheet(heir).xp.unspent == 10
    ok(player.post(heir, "campaign/leave/"))
    ok(delete(player, heir))
    later = start(player, campaign)
    assert "can't go to" in refusal(inherit(player, campaign, later))
    assert pools(player, later) == [0]


def test_a_percentile_draft_that_is_already_begun_inherits(db):
    campaign = CampaignFactory(game="percentile", house_rules=HALF)
    old = PercentileCharacterFactory(campaign=campaign, xp=9)
    player = Visitor(old.owner)
    draft = start(player, campaign)
    ok(player.post(old, END))
    assert player.sheet(draft).initial.left == 104


def test_it_moves_on_from_an_abandoned_draft(campaign, player, wen):
    untouched, archived = start(player, campaign), start(player, campaign)
    assert pools(player, untouched, archived) == [0, 10]
    spend(player, archived)
    ok(player.post(archived, "archive/"))
    assert pools(player, untouched, archived, start(player, campaign)) == [0, 0, 10]
    assert player.level(archived, "Dodge") == 0


def test_a_draft_that_uses_it_keeps_it_until_the_player_moves_it(campaign, player, wen):
    first = start(player, campaign)
    spend(player, first)
    second = start(player, campaign)
    assert pools(player, first, second) == [10, 0]
    assert "Give it to this one" in player.read(second, "campaign/")
    ok(inherit(player, campaign, second))
    assert pools(player, first, second) == [0, 10]


def test_a_draft_that_leaves_or_is_deleted_leaves_it_behind(campaign, player, wen):
    gone, guest = start(player, campaign), CharacterFactory(owner=player.user)
    spend(player, gone)
    ok(player.post(gone, "campaign/leave/"))
    assert not player.load(gone).build.history
    ok(delete(player, gone))
    ok(player.post(guest, f"campaign/join/{campaign.slug}/"))
    assert pools(player, guest) == [10]


def test_moving_it_does_not_undo_what_staff_took_off(campaign, spinner, player, wen):
    ok(spinner.post(start(player, campaign), "staff/opening-pool/", amount=4, reason="Agreed"))
    assert pools(player, start(player, campaign)) == [4]


def test_an_end_that_is_taken_back_takes_the_pool_from_a_draft(campaign, spinner, player, wen):
    draft = start(player, campaign)
    spend(player, draft)
    ok(spinner.post(wen, BACK))
    assert (pools(player, draft), player.level(draft, "Dodge")) == ([0], 0)
    ok(player.post(wen, END))
    assert pools(player, draft) == [10]


def test_a_second_end_pays_only_for_what_was_earned_since(campaign, spinner, player, wen):
    heir = start(player, campaign)
    approve(spinner, player, heir)
    ok(spinner.post(wen, BACK))
    ok(spinner.post(wen, "staff/rebuild/", reason="Back from the dead"))
    ok(spinner.award(campaign, 5, wen))
    approve(spinner, player, wen.rebuild)
    ok(player.post(wen.rebuild, END))
    assert pools(player, heir, start(player, campaign)) == [10, 3]


@pytest.mark.django_db(transaction=True)
def test_ends_and_new_drafts_at_once_give_it_once():
    campaign = CampaignFactory(house_rules=HALF)
    old = CharacterFactory(campaign=campaign, xp=20)
    ends = (partial(Visitor(who).post, old, END) for who in (old.owner, campaign.spinner))
    new = (
        partial(Visitor(old.owner).post, campaign, "characters/new/", start="blank") for _ in "123"
    )
    run_concurrently(*ends, *new)
    assert sorted(pools(Visitor(old.owner), *campaign.characters)) == [0, 0, 0, 10]


def test_one_that_ends_unclaimed_leaves_its_legacy_to_whoever_claims_it(campaign, spinner, player):
    veteran = CharacterFactory(campaign=campaign, owner=None, xp=21)
    campaign.slips.create(character=veteran, player_name="Bea")
    assert spinner.get(veteran, END).context["form"]["shown"].value()
    ok(spinner.post(veteran, END))
    ok(spinner.post(campaign, "npcs/new/", start="blank"))
    assert not campaign.endings.get().legacy_given
    ok(opens(player, claim_link(spinner, veteran)))
    assert pools(player, start(player, campaign)) == [10]

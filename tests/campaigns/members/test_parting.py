"""Claims that are taken back, players who are removed and accounts that are deleted."""

from datetime import date

import pytest

from campaigns.awards import giving
from campaigns.members.departed import STAND_IN_NAME
from campaigns.models.nights import GameNight
from campaigns.nights.awarding import award_game
from characters.models import Character
from hitchpost.accounts.data.deleting import characters_to_delete
from tests.campaigns.corrections.test_rebuilds import approve, grant_rebuild
from tests.factories import PASSWORD, CharacterFactory, UserFactory
from tests.visitors import Visitor, ok, refusal, words


def claim_link(spinner, character):
    ok(spinner.post(character, "staff/claim-link/"))
    return f"/campaigns/claim/{character.dossiers.get().claim_code}/"


def opens(visitor, link):
    return visitor.client.post(link, {"known_as": "Sam Reyes"})


def delete(visitor):
    return visitor.client.post("/accounts/data/delete/", {"password": PASSWORD})


@pytest.fixture
def ready_made(campaign):
    return CharacterFactory(campaign=campaign, owner=None, name="Jayne", xp=4)


def test_staff_take_back_a_wrong_claim_and_its_link_is_dead(spinner, player, ready_made):
    link, stranger = claim_link(spinner, ready_made), Visitor(UserFactory())
    ok(opens(stranger, link))
    ok(spinner.post(ready_made, "staff/claim/take-back/"))
    assert stranger.get(ready_made).status_code == opens(stranger, link).status_code == 404
    ok(opens(player, claim_link(spinner, ready_made)))
    assert player.sheet(ready_made).xp.unspent == 4


def test_a_players_own_character_cannot_be_taken(campaign, spinner):
    theirs = CharacterFactory(campaign=campaign)
    assert "was not claimed" in refusal(spinner.post(theirs, "staff/claim/take-back/"))


def test_no_link_lets_a_removed_player_in_until_staff_do(campaign, spinner, player, ready_made):
    member = campaign.members.get(user=player.user)
    ok(spinner.post(campaign, f"people/{member.pk}/", change="remove"))
    for link in (f"/campaigns/join/{campaign.invite_code}/", claim_link(spinner, ready_made)):
        for response in (player.client.get(link), opens(player, link)):
            assert (response.status_code, "You were removed" in words(response)) == (403, True)
    assert player.get(campaign).status_code == 404
    ok(spinner.post(campaign, "people/readmit/", removal=campaign.removals.get().pk))
    assert campaign.members.get(user=player.user).name == member.name
    assert not campaign.removals.exists()


def test_one_who_left_by_choice_can_return(campaign, player):
    ok(player.post(campaign, "leave/"))
    ok(opens(player, f"/campaigns/join/{campaign.invite_code}/"))
    ok(player.get(campaign))


def test_a_claimed_character_and_its_rebuild_go_back_to_the_campaign(
    campaign, spinner, player, ready_made
):
    ok(opens(player, claim_link(spinner, ready_made)))
    new = grant_rebuild(spinner, ready_made)
    ok(approve(spinner, player, new))
    own = CharacterFactory(campaign=campaign, owner=player.user, name="Wen")
    assert list(characters_to_delete(player.user)) == [own]
    goes, stays = words(player.client.get("/accounts/data/")).split("These stay")
    assert ("Wen" in goes, "Jayne" in stays, "Wen" in stays) == (True, True, False)
    ok(delete(player))
    assert set(campaign.characters.filter(owner=None)) == {ready_made, new}
    assert spinner.sheet(new).xp.unspent == 4
    assert not Character.objects.filter(name="Wen").exists()


@pytest.mark.parametrize("has_left", [False, True])
def test_the_campaign_keeps_its_records_without_any_name(campaign, spinner, player, has_left):
    wen = CharacterFactory(campaign=campaign, owner=player.user, name="Wen Tallow", finished=True)
    game = GameNight.objects.create(campaign=campaign, day=date(2026, 3, 7))
    award_game(game, {wen.pk: 3}, by=spinner.user)
    award = campaign.awards.get()
    ok(spinner.post(wen, "staff/notes/", text="Knows of the Kestrel"))
    if has_left:
        ok(player.post(campaign, "leave/"))
    ok(delete(player))
    stand_in = game.check_ins.get().character
    assert game.attendance_awards.get().character == stand_in
    assert [receipt.amount for receipt in giving.Recipients(award, by=None).load()] == [3]
    assert "Knows of the Kestrel" in spinner.read(stand_in, "staff/")
    for thing, path in ((game, ""), (campaign, f"xp/{award.pk}/"), (stand_in, "history/")):
        page = spinner.read(thing, path)
        assert STAND_IN_NAME in page
        assert "Tallow" not in page
        assert player.user.username not in page.split()


def test_a_lone_founders_npcs_are_among_what_would_go(campaign, ready_made):
    assert list(characters_to_delete(campaign.spinner)) == [ready_made]

"""A character that nobody has claimed yet is a player's, at the door and everywhere after it."""

from datetime import date

import pytest

from campaigns.in_play import played_ids
from campaigns.members import membership, moves
from campaigns.models import Role
from campaigns.models.nights import GameNight
from campaigns.nights.awarding import award_game, awarded_so_far
from campaigns.nights.signin.directory import Directory, Unsure
from campaigns.slips.making import issue_codes
from hitchpost.accounts.data.deleting import delete_account
from tests.campaigns.carrying import carry
from tests.factories import CharacterFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, ok


@pytest.fixture
def juno(campaign):
    return carry(campaign, player_name="Dana Diaz")


@pytest.fixture
def game(campaign):
    return GameNight.objects.create(campaign=campaign, day=date(2026, 3, 7))


def claim(campaign, character, known_as):
    user = membership.add_member(campaign, UserFactory(), known_as=known_as).user
    issue_codes(campaign, [character.pk])
    moves.claim_character(campaign, character, by=user)
    return user


def pay(game, *characters):
    award_game(game, {each.pk: 3 for each in characters}, by=None)
    return {pk: paid.kept for pk, paid in awarded_so_far(game).items()}


def test_it_is_in_play_and_an_npc_is_not(campaign, juno):
    ready_made = carry(campaign, "The Pilot")
    carry(campaign, "The Marshal", is_npc=True)
    assert played_ids(campaign) == {juno.pk, ready_made.pk}


def test_a_door_finds_it_by_its_player_and_checks_it_in(campaign, juno, game):
    carry(campaign, "The Marshal", is_npc=True)
    door = Visitor(MemberFactory(campaign=campaign, role=Role.DOOR).user)
    assert "Marshal" not in door.read(game)
    assert "Dana Diaz as Juno Marsh" in door.read(game, name="diaz")
    ok(door.post(game, "check-in/", character=juno.pk, present="true"))
    assert game.checked_in_ids() == {juno.pk}


def test_a_sign_in_list_knows_the_name_on_the_slip_before_and_after_the_claim(campaign, juno):
    with pytest.raises(Unsure, match="is not played by “Eli Eng”"):
        Directory(campaign).find_character("Juno Marsh", "Eli Eng")
    assert Directory(campaign).find_character("", "Diaz, Dana") == juno
    claim(campaign, juno, "Dee")
    assert Directory(campaign).find_character("", "dana diaz") == juno


def test_a_game_pays_its_player_once_whichever_of_their_characters_is_claimed(campaign, juno, game):
    second = carry(campaign, "Obed Finch", player_name="dana  diaz")
    assert pay(game, juno, second) == {juno.pk: 3}
    user = claim(campaign, second, "Dee")
    own = CharacterFactory(campaign=campaign, owner=user)
    assert pay(game, juno, second, own) == {juno.pk: 3}
    moves.claim_character(campaign, juno, by=user)
    assert pay(game, juno, second, own) == {juno.pk: 3}


def test_ready_mades_are_paid_one_by_one(campaign, game):
    both = [carry(campaign, name) for name in ("The Pilot", "The Medic")]
    assert pay(game, *both) == {each.pk: 3 for each in both}


def test_deleting_the_account_takes_the_name_off_the_slip(campaign, juno):
    delete_account(claim(campaign, juno, "Dee"))
    assert list(campaign.slips.values_list("character", "player_name")) == [(juno.pk, "")]

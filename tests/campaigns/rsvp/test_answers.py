from datetime import timedelta

import pytest

from campaigns.members import membership, moves
from campaigns.models import Role
from campaigns.nights import door
from campaigns.nights.awarding import award_game
from campaigns.rsvp import views
from campaigns.rsvp.answers import answers_by_player, next_game_revision, own_answer
from campaigns.slips.players import Players
from characters.models import Character, State
from tests.factories import CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal, words


def say(visitor, game, coming, character=None, path="answer/"):
    return visitor.post(
        game, path, day=game.day, coming=coming, character=character.pk if character else ""
    )


def said(game):
    game.refresh_from_db()
    return {
        each.player.name: (each.coming, each.character and each.character.name)
        for each in answers_by_player(game, Players(game.campaign)).values()
        if each.coming is not None
    }


@pytest.fixture
def sam(ada):
    return Visitor(ada.owner)


@pytest.fixture
def unclaimed(campaign):
    character = CharacterFactory(campaign=campaign, owner=None, name="Bo Arden", xp=1)
    campaign.slips.create(character=character, player_name="Lee")
    return character


def test_a_player_answers_once_and_may_change_their_mind(campaign, game, ada, sam, spinner):
    other = CharacterFactory(campaign=campaign, owner=ada.owner, name="Cy", xp=1)
    assert "Are you coming? Coming as Ada Quill Not coming" in sam.read(campaign)
    ok(say(sam, game, True, other))
    assert "You are coming. Coming as Cy" in sam.read(campaign)
    assert "1 coming · 0 not · 0 yet to say" in spinner.read(game, "coming/")
    ok(say(sam, game, False, other))
    assert said(game) == {"sam": (False, "Cy")}
    assert game.rsvps.count() == 1


@pytest.fixture
def tonight(campaign):
    return campaign.games.create(day=campaign.ruleset.today())


def test_a_player_who_is_checked_in_is_no_longer_asked(campaign, tonight, ada, sam, player):
    seen = [each.get(campaign).context["revision"] for each in (sam, player)]
    door.check_in(tonight, ada)
    page = words(sam.poll(campaign, "", seen[0]))
    assert "You are checked in as Ada Quill." in page
    assert "coming" not in page.lower()
    assert player.poll(campaign, "", seen[1]).status_code == 204
    assert "Are you coming?" in player.read(campaign)
    door.undo_check_in(tonight, ada, by=campaign.members.get(user=campaign.spinner))
    assert "Are you coming?" in sam.read(campaign)


def test_nobody_is_asked_once_the_game_is_awarded(campaign, tonight, ada, sam, player):
    seen = player.get(campaign).context["revision"]
    award_game(tonight, {ada.pk: 3}, by=campaign.spinner)
    assert "coming" not in sam.read(campaign).lower()
    page = words(player.poll(campaign, "", seen))
    assert "Tonight" in page
    assert "coming" not in page.lower()


def test_a_check_in_before_the_day_is_no_answer(campaign, game, ada, sam):
    door.check_in(game, ada)
    assert "Are you coming?" in sam.read(campaign)


def test_a_newcomer_answers_before_they_have_a_character(campaign, game, player):
    ok(say(player, game, True))
    assert said(game) == {player.user.username: (True, None)}
    CharacterFactory(campaign=campaign, owner=player.user, name="Dee")
    assert said(game) == {player.user.username: (True, "Dee")}


@pytest.mark.parametrize("fate", ["retires", "leaves", "is deleted"])
def test_a_player_still_comes_when_their_character_is_gone(campaign, game, ada, sam, fate):
    ok(say(sam, game, True, ada))
    CharacterFactory(campaign=campaign, owner=ada.owner, name="Cy")
    if fate == "retires":
        Character.objects.filter(pk=ada.pk).update(state=State.RETIRED)
    elif fate == "leaves":
        moves.take_out(campaign, sam.load(ada))
    else:
        ada.delete()
    assert said(game) == {"sam": (True, "Cy")}


def test_staffs_answer_for_someone_with_no_account_becomes_theirs(
    campaign, game, unclaimed, spinner, player
):
    for coming in (False, True):
        ok(say(spinner, game, coming, unclaimed, "coming/answer/"))
    assert said(game) == {"Lee": (True, "Bo Arden")}
    moves.claim_character(campaign, unclaimed, by=player.user)
    assert own_answer(game, campaign.members.get(user=player.user)).coming
    ok(say(player, game, False, unclaimed))
    assert said(game) == {player.user.username: (False, "Bo Arden")}
    assert game.rsvps.count() == 1


def test_nobody_answers_as_another_players_character_or_for_an_npc(
    campaign, game, ada, player, spinner
):
    npc = CharacterFactory(campaign=campaign, owner=None)
    assert "no longer in play" in refusal(say(player, game, True, ada))
    assert "no player" in refusal(say(spinner, game, True, npc, "coming/answer/"))
    door = Visitor(MemberFactory(campaign=campaign, role=Role.DOOR).user)
    assert say(door, game, True, ada, "coming/answer/").status_code == 403
    assert said(game) == {}


def test_a_moved_game_asks_again_and_refuses_an_answer_for_the_old_date(game, ada, sam, spinner):
    ok(say(sam, game, True, ada))
    form = spinner.get(game, "edit/").context["form"]
    later = game.day + timedelta(days=7)
    ok(spinner.post(game, "edit/", day=later, based_on=form["based_on"].value()))
    assert "players are asked again" in spinner.read(game)
    assert "has moved" in refusal(say(sam, game, True, ada))
    assert said(game) == {}


def test_a_game_that_is_cancelled_or_over_takes_no_answer(campaign, game, ada, sam):
    past = campaign.games.create(day=game.day - timedelta(days=30))
    assert "is over" in refusal(say(sam, past, True, ada))
    campaign.games.update(cancelled=True)
    assert "cancelled" in refusal(say(sam, game, True, ada))


def test_an_answer_goes_with_the_membership(campaign, game, ada, sam):
    ok(say(sam, game, True, ada))
    ok(sam.post(campaign, "leave/"))
    membership.add_member(campaign, ada.owner, known_as="sam")
    assert said(game) == {}


def test_a_players_page_does_not_move_with_other_peoples_answers(campaign, game, ada, sam, player):
    member = campaign.members.get(user=ada.owner)
    before = next_game_revision(member)
    ok(say(player, game, True))
    assert next_game_revision(member) == before
    ok(say(sam, game, True, ada))
    assert next_game_revision(member) != before


def test_staff_filter_and_search_the_answers(game, ada, sam, unclaimed, spinner):
    ok(say(sam, game, True, ada))

    def listed(**query):
        return [each.player.name for each in spinner.get(game, "coming/", **query).context["page"]]

    assert listed() == ["Lee", "sam"]
    assert listed(show="silent") == listed(name="arden") == ["Lee"]
    assert listed(show="coming") == ["sam"]


def test_the_answers_come_a_page_at_a_time(game, ada, unclaimed, spinner, monkeypatch):
    monkeypatch.setattr(views, "PER_PAGE", 1)
    assert "show=silent&amp;page=2" in spinner.get(game, "coming/", show="silent").text
    second = spinner.read(game, "coming/", show="silent", page=2)
    assert ("Ada Quill" in second, "Bo Arden" in second) == (True, False)

import re

import pytest

from campaigns.in_play import played_ids, why_not_playable
from characters.models import State
from tests.factories import CharacterFactory
from tests.visitors import ok, refusal

APPROVED, DRAFT = {"state": State.APPROVED}, {"state": State.DRAFT}
SUBMITTED, RETIRED = {"state": State.SUBMITTED}, {"state": State.RETIRED}
ARCHIVED, APPLYING = APPROVED | {"archived": True}, {"state": State.APPLYING}


def theirs(campaign, player, *standings):
    made = CharacterFactory.create_batch(len(standings), campaign=campaign, owner=player.user)
    for character, standing in zip(made, standings, strict=True):
        campaign.characters.filter(pk=character.pk).update(**standing)
        character.refresh_from_db()
    return made


@pytest.mark.parametrize(
    ("standings", "chosen", "played"),
    [
        ([DRAFT, APPROVED], 0, 1),
        ([RETIRED, APPROVED], 0, 1),
        ([ARCHIVED, APPROVED], 0, 1),
        ([APPLYING, APPROVED], 0, 1),
        ([APPROVED, APPROVED], None, 0),
        ([APPROVED, APPROVED], 1, 1),
        ([DRAFT, SUBMITTED], None, 1),
        ([DRAFT, SUBMITTED], 0, 0),
        ([RETIRED, DRAFT], 0, 1),
        ([RETIRED, ARCHIVED], 0, None),
    ],
)
def test_which_character_a_player_plays(campaign, player, standings, chosen, played):
    made = theirs(campaign, player, *standings)
    if chosen is not None:
        player.user.memberships.update(active_character=made[chosen])
    assert played_ids(campaign) == (set() if played is None else {made[played].pk})
    for character in made:
        is_offered = not why_not_playable(campaign, character)
        player.user.memberships.update(active_character=character)
        assert (character.pk in played_ids(campaign)) == is_offered


def test_every_page_agrees_on_the_one_in_play(campaign, spinner, player):
    draft = CharacterFactory(campaign=campaign, owner=player.user, name="Abandoned")
    ok(player.post(draft, "campaign/play/"))
    ada = CharacterFactory(campaign=campaign, owner=player.user, name="Ada", finished=True)
    game = campaign.games.create(day=campaign.ruleset.today())
    ticked = re.findall(r'value="([^"]+)"[^>]* data-playing', spinner.get(campaign, "xp/").text)
    assert ticked == [str(ada.pk)]
    assert spinner.get(campaign, "print/").context["groups"]["in-play"].ids == {ada.pk}
    assert re.search(
        r"as Ada paper \S+ Check.* Abandoned .*not the one in play", spinner.read(game)
    )
    assert "Ada,,Approved,yes" in spinner.get(campaign, "exports/roster.csv").text
    assert "Ada playing now" in player.read(campaign)
    assert "the character that you are playing now, so" in player.read(ada, "campaign/")
    assert "Play this one" not in player.read(draft, "campaign/")
    assert "You are playing Ada" in refusal(player.post(draft, "campaign/play/"))

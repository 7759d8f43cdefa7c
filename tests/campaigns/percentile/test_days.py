"""A skill earns 1 xp for each day of a character's life, wherever it spends that day."""

import json
from random import Random

import pytest

from characters.play.game_days import campaign_day
from rulesapp.percentile.purchases.experience import xp_earned
from tests.characters.percentile.playing import check
from tests.characters.transfer.files import export_file, import_file
from tests.factories import CampaignFactory, MemberFactory, PercentileCharacterFactory
from tests.rulesapp.percentile.characters import JOANNE
from tests.visitors import Visitor, ok


class FollowedCharacter:
    """One character, followed through each copy and rebuild."""

    def __init__(self):
        self.character = PercentileCharacterFactory(skills=JOANNE, finished=True, xp=1)
        self.player = Visitor(self.character.owner)
        self.campaign = self.gm = None

    @property
    def earned(self):
        return xp_earned(self.player.sheet(self.character))

    def succeed(self):
        """Returns the xp that it earned."""
        before = self.earned
        ok(check(self.player, self.character, "Electronics", 24, 10))
        return self.earned - before

    def next_day(self):
        if self.campaign:
            shown = campaign_day(self.campaign.ruleset).number
            ok(self.gm.post(self.campaign, "table/day/", shown=shown, to=shown + 1))
        else:
            shown = self.player.get(self.character, "play/").context["day"]
            ok(self.player.post(self.character, "play/day/", shown=shown, to=shown + 1))

    def apply(self, campaign=None):
        self.leave()
        self.campaign = campaign or CampaignFactory(game="percentile")
        self.gm = Visitor(self.campaign.spinner)
        if not campaign:
            MemberFactory(campaign=self.campaign, user=self.player.user)
        ok(self.player.post(self.character, f"campaign/join/{self.campaign.slug}/"))

    def join(self, campaign=None):
        self.apply(campaign)
        ok(self.gm.verdict(self.character))

    def be_turned_away(self):
        self.apply()
        ok(self.gm.verdict(self.character, "decline", text="No room"))
        self.campaign = None

    def leave(self):
        if self.campaign:
            ok(self.player.post(self.character, "campaign/leave/"))
        self.campaign = None

    def copy(self):
        self.character = import_file(self.player, export_file(self.player, self.character))
        self.campaign = None

    def rebuild(self):
        if not self.campaign:
            self.join()
        ok(self.gm.post(self.character, "staff/rebuild/", reason="New rules"))
        self.character = self.character.rebuilds.get()
        self.player.hand_in(self.character)
        ok(self.gm.verdict(self.character))


MOVES = [
    FollowedCharacter.join,
    FollowedCharacter.be_turned_away,
    FollowedCharacter.leave,
    FollowedCharacter.copy,
    FollowedCharacter.rebuild,
]


@pytest.fixture
def life(db):
    return FollowedCharacter()


@pytest.mark.parametrize("move", MOVES)
def test_the_day_goes_with_a_character_and_then_passes(life, move):
    life.join()
    life.next_day()
    assert life.succeed() == 1
    move(life)
    assert life.succeed() == 0
    life.next_day()
    assert life.succeed() == 1
    life.next_day()
    move(life)
    assert life.succeed() == 1


@pytest.mark.parametrize("seed", range(2))
def test_each_day_pays_once_whatever_the_moves(life, seed):
    random, is_paid = Random(seed), False
    for _ in range(14):
        step = random.choice([*MOVES, FollowedCharacter.next_day, FollowedCharacter.next_day])
        step(life)
        is_paid &= step != FollowedCharacter.next_day
        if random.random() < 0.6:
            assert life.succeed() == (not is_paid)
            is_paid = True
        loaded = life.player.load(life.character)
        assert loaded.engine.recheck.price_differences(loaded.build, loaded.book) == []


def test_a_campaign_that_moved_on_meanwhile_is_on_a_new_day(life):
    life.join()
    life.succeed()
    campaign = life.campaign
    life.leave()
    ok(life.gm.post(campaign, "table/day/", shown=1, to=2))
    life.join(campaign)
    assert life.succeed() == 1


def test_a_file_that_gives_no_day_goes_on_from_its_last_check(life):
    life.join()
    life.succeed()
    file = json.loads(export_file(life.player, life.character))
    del file["day"], file["calendar"]
    life.character = import_file(life.player, json.dumps(file).encode())
    assert life.succeed() == 0


def test_the_days_xp_passes_to_a_success_in_another_calendar_and_into_a_file(life):
    life.succeed()
    first = life.player.load(life.character).build.history[-1]
    life.join()
    life.succeed()
    before = life.earned
    ok(life.gm.post(life.character, f"history/{first.id}/reverse/", reason="Mistyped"))
    assert "next success at Electronics earned" in life.player.read(life.character, "history/")
    life.copy()
    assert (life.earned, life.succeed()) == (before, 0)


@pytest.mark.parametrize(("recorded", "xp"), [(({}, {}), 1), (({"xp": 1}, {"xp": 0}), 0)])
def test_a_reversal_in_a_file_passes_the_day_on_unless_its_xp_is_recorded(life, recorded, xp):
    file = json.loads(export_file(life.player, life.character))
    file["history"] = [
        {"check": "Electronics", "rolls": [10], "id": "first", **recorded[0]},
        {"check": "Electronics", "rolls": [11], **recorded[1]},
        {"reverse": "first"},
    ]
    life.character = import_file(life.player, json.dumps(file).encode())
    assert life.earned == xp


def test_the_desk_shows_all_that_a_played_character_brings(life):
    file = json.loads(export_file(life.player, life.character))
    file["history"] += [
        {"check": "Hide", "rolls": [7]},
        {"check": "Hide", "rolls": [80]},
        {"train": "Electronics", "rolls": [1, 2, 3, 4]},
        {"raise": "Electronics", "roll": 7},
    ]
    life.character = import_file(life.player, json.dumps(file).encode())
    life.apply()
    desk = life.gm.read(life.campaign, "desk/")
    assert (
        "6 xp earned (1 from 2 checks, 4 from training and 1 as bonus xp), 1 raise in play for "
        "2 xp, and 3 xp on its skills and 1 bonus xp still to spend"
    ) in desk
    assert "Electronics 31% (+2 xp) · First aid 14% · Hide 14% (+1 xp)" in desk

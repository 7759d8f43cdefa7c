from uuid import uuid4

import pytest

from tests.characters.percentile.pages import Player
from tests.factories import CampaignFactory, PercentileCharacterFactory
from tests.rulesapp.percentile.characters import EPEE, JOANNE
from tests.visitors import Visitor, ok, refusal, words


def test_a_roll_is_kept_through_a_resend_and_an_undo(joanne):
    ok(joanne.use("Electronics", "allot", amount=4))
    assert "stands for a week of rest" in words(joanne.opened("Electronics"))
    form = joanne.form("Electronics", "raise")
    for sent in ({"dice": "typed", "rolled": 7}, {"dice": "typed", "rolled": 7}, {"dice": "here"}):
        ok(joanne.send(form, **sent))
        assert joanne.stands_at("Electronics") == (31, 2)
    assert "Your D10" in words(joanne.opened("Electronics"))

    joanne.undo()
    assert joanne.stands_at("Electronics") == (24, 4)
    ok(joanne.send(form, dice="typed", rolled=12))
    assert joanne.stands_at("Electronics") == (31, 2)


def test_training_sent_twice_happens_once_and_can_then_be_repeated(joanne):
    form = joanne.form("Electronics", "train")
    for key in [uuid4()] * 2:
        ok(joanne.send(form, once=key, weeks=3, dice="here"))
    ok(joanne.use("Electronics", "train", weeks=3, dice="here"))
    assert [len(entry.dice) for entry in joanne.now.build.history[1:]] == [6, 6]


@pytest.mark.parametrize(("regime", "xp"), [("alone", 1), ("class", 2), ("coach", 3)])
def test_the_regime_sets_the_chance(joanne, regime, xp):
    rolled = "14 24；３６, 00."
    ok(joanne.use("Electronics", "train", weeks=2, regime=regime, dice="typed", rolled=rolled))
    assert joanne.stands_at("Electronics") == (24, xp)


@pytest.mark.parametrize(
    ("part", "typed", "reason"),
    [
        ("train", {"rolled": "1 2 3 4"}, "2 rolls, and you typed 4. Count them as 2 weeks"),
        ("train", {"rolled": "50 101"}, "D100 gives 1 to 100, so it can't show 101."),
        ("train", {"rolled": "50 50", "weeks": 10**9}, "Train for 1 to 104 weeks"),
        ("train", {"rolled": "50 50", "weeks": "two"}, "Weeks: Enter a whole number."),
        ("allot", {"amount": 7}, "That takes 7 bonus xp, and you have 6."),
        ("allot", {"amount": -1}, "Move at least 1 xp."),
        ("allot", {"do": "convert"}, "Only a specific weapon's xp converts"),
        ("allot", {"do": "raise", "raises": 3, "rolled": 7}, "costs 2 xp, and it has 0."),
        ("allot", {"do": "take-back", "raises": 3}, "Creation has ended."),
    ],
)
def test_bad_growth_is_refused_with_its_reason(joanne, part, typed, reason):
    before = joanne.now.build
    assert reason in refusal(joanne.use("Electronics", part, dice="typed", **typed))
    assert joanne.now.build == before


def test_a_new_language_is_learned_by_training(joanne):
    typed = {"weeks": 2, "dice": "typed", "rolled": "48 48 48 48"}
    form = joanne.form("Language: Hindi", "train", new=True)
    ok(joanne.send(form, **typed))
    ok(joanne.use("Language: Hindi", "raise"))
    assert joanne.stands_at("Language: Hindi") == (1, 0)


def test_a_weapons_xp_converts_two_for_one_and_back_by_undo(joanne):
    ok(joanne.use(EPEE, "allot", amount=5))
    assert "That takes 6 xp" in refusal(joanne.use(EPEE, "convert", amount=3))
    ok(joanne.use(EPEE, "convert", amount=2))
    assert (joanne.stands_at(EPEE), joanne.stands_at("Point swords")) == ((30, 1), (30, 2))
    joanne.undo()
    assert (joanne.stands_at(EPEE), joanne.stands_at("Point swords")) == ((30, 5), (30, 0))


@pytest.mark.parametrize(("choice", "reaches"), [({}, 60), ({"spare_training": "on"}, 63)])
def test_the_training_limit_is_shown_first_and_can_be_paid_around(db, choice, reaches):
    player = Player(PercentileCharacterFactory(skills={"Electronics": 8}, xp=2))
    ok(player.use("Electronics", "train", dice="typed", rolled="10 10"))
    ok(player.use("Electronics", "allot", amount=2))
    assert "it stops at 60%. Pay with other xp" in words(player.opened("Electronics"))
    ok(player.use("Electronics", "raise", dice="typed", rolled=8, **choice))
    assert player.stands_at("Electronics") == (reaches, 2)


@pytest.mark.parametrize(
    ("name", "target", "answer"),
    [
        ("Electronics", 55, "55% is about 5 raises, 10 xp."),
        ("Electronics", 64, "64% is about 7 raises, 14 xp. Training xp takes it to 60% at most."),
        ("Swim", 5, "Level 5 is 2 raises, 10 xp."),
        ("Swim", 6, "Swim runs from 0 to level 5."),
        ("Swim", "lots", "Target: Enter a whole number."),
    ],
)
def test_a_target_is_priced(joanne, name, target, answer):
    asked = joanne.form(name, "forecast") | {"target": target, "quote": ""}
    assert joanne.read(joanne.character, "build/skills/", **asked) == answer


@pytest.mark.parametrize(("choice", "reaches"), [({}, 27), ({"free_roll": "on"}, 33)])
def test_a_gm_who_reverses_a_raise_may_free_its_roll(db, choice, reaches):
    campaign = CampaignFactory(game="percentile")
    player = Player(PercentileCharacterFactory(campaign=campaign, skills=JOANNE, xp=2))
    character, gm = player.character, Visitor(campaign.spinner)
    ok(player.use("Electronics", "allot", amount=2))
    form = player.form("Electronics", "raise")
    ok(player.send(form, dice="typed", rolled=3))
    assert "The die was mistyped" in gm.read(character, "history/")
    reversing = f"history/{player.now.build.history[-1].id}/reverse/"
    ok(gm.post(character, reversing, reason="It was a 9", **choice))
    ok(player.send(form, dice="typed", rolled=9))
    assert player.stands_at("Electronics") == (reaches, 0)


def test_outside_a_campaign_the_owner_records_bonus_xp(joanne):
    award = {"amount": 2, "dated": "2026-03-07", "reason": "A fine speech"}
    ok(joanne.post(joanne.character, "history/record/", **award))
    history = joanne.read(joanne.character, "history/")
    assert "8 bonus xp unspent" in history
    assert "Awarded 2 bonus xp A fine speech" in history


def test_an_archived_character_does_not_grow(joanne):
    form = joanne.form("Electronics", "train")
    ok(joanne.post(joanne.character, "archive/"))
    assert "This character is archived." in refusal(joanne.send(form, dice="here"))

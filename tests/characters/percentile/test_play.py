import json
from uuid import uuid4

import pytest

from characters.models.play import Calendar
from tests.characters.percentile.playing import (
    card_named,
    chances,
    check,
    load_dice,
    screen_data,
    skill_xp,
)
from tests.factories import PercentileCharacterFactory
from tests.rulesapp.percentile.characters import EPEE, JOANNE
from tests.visitors import Visitor, ok, refusal, words


@pytest.fixture
def joanne(db):
    return PercentileCharacterFactory(skills=JOANNE, finished=True)


@pytest.fixture
def emma(joanne):
    return Visitor(joanne.owner)


def history(visitor, character):
    return visitor.load(character).build.history


def test_the_screen_holds_every_chance_before_any_roll(emma, joanne):
    data = screen_data(emma, joanne)
    assert chances(data, EPEE) == [120, 90, 60, 36, 18]
    assert chances(data, "Point swords: Foil")[2] == 30 + 14
    assert chances(data, EPEE, "suit")[2] == 5 + 30 // 2
    assert chances(data, "Pistols", "upkeep")[2] == 14
    assert chances(data, "Knives: Dagger", "upkeep")[2] == 24
    assert chances(data, "Library usage")[2] == 12
    assert chances(data, "Swim", "AGL")[2] == 36
    assert chances(data, "Swim", "STR", ease=2)[2] == 45
    assert "can't fight" in card_named(data, EPEE)["ways"][0]["eases"][0]["zero_g"]["why_not"]
    assert "Computer usage" not in {each["name"] for each in data["cards"]}


def test_zero_g_is_on_top_of_the_difficulty(db):
    drifter = PercentileCharacterFactory(skills=JOANNE | {"Zero-G": 2}, finished=True)
    player = Visitor(drifter.owner)
    assert chances(screen_data(player, drifter), EPEE, zero_g=True) == [72, 54, 36, 22, 11]
    shown = words(ok(check(player, drifter, EPEE, 22, 23, difficulty="hard", zero_g="on")))
    assert "Failure" in shown
    assert "Hard, Hard for zero-G, 22%" in shown


def test_only_the_first_success_of_a_day_earns_xp(emma, joanne):
    assert "Failure" in words(ok(check(emma, joanne, "Electronics", 24, 25)))
    assert "Success +1 xp" in words(ok(check(emma, joanne, "Electronics", 24, 24)))
    assert "xp" not in words(ok(check(emma, joanne, "Electronics", 24, 10)))
    assert card_named(screen_data(emma, joanne), "Electronics")["aside"] == "1 xp · ✓ today"
    ok(emma.post(joanne, "play/day/", shown=1, to=2))
    ok(check(emma, joanne, "Electronics", 24, 10))
    assert skill_xp(emma, joanne, "Electronics") == 2


def test_typed_dice_are_asked_for_one_by_one_and_all_reach_the_history(emma, joanne):
    for dice, wanted in ((["03"], "second"), (["03", "60"], "third"), (["00"], "second")):
        response = check(emma, joanne, EPEE, 60, *dice)
        assert response.status_code == 422
        assert json.loads(response["HX-Trigger"]) == {"another-die": wanted}
    assert history(emma, joanne) == ()
    assert "Perfect +4 xp" in words(ok(check(emma, joanne, EPEE, 60, "03", "60", "3")))
    assert "Special" in words(ok(check(emma, joanne, EPEE, 60, "05", "61")))
    assert "Fumble" in words(ok(check(emma, joanne, EPEE, 60, "00", "00")))
    assert (skill_xp(emma, joanne, EPEE), skill_xp(emma, joanne, "Point swords")) == (4, 0)
    assert "rolling 03 then 60: perfect, with 3 on D3" in emma.read(joanne, "history/")


def test_a_roll_sent_again_is_not_rolled_again(emma, joanne, monkeypatch):
    load_dice(monkeypatch, 2, 11, 1)
    key = uuid4()
    first = words(ok(check(emma, joanne, EPEE, 60, once=key)))
    assert "Perfect +2 xp Rolled 02 then 11, and 1 on D3" in first
    assert words(ok(check(emma, joanne, EPEE, 60, once=key))) == first
    assert words(ok(check(emma, joanne, EPEE, 90, once=key, difficulty="easy"))) == first
    assert len(history(emma, joanne)) == 1


def test_stripping_a_weapon_pays_armourer_when_that_is_better(db):
    smith = PercentileCharacterFactory(skills={"Armourer": 2}, finished=True)
    player = Visitor(smith.owner)
    ok(check(player, smith, "Pistols", 28, 20, way="upkeep"))
    assert (skill_xp(player, smith, "Armourer"), skill_xp(player, smith, "Pistols")) == (1, 0)


def test_a_weapon_of_ones_own_naming_earns_its_own_xp(emma, joanne):
    assert chances(screen_data(emma, joanne), "Clubs: any other weapon")[2] == 22
    ok(check(emma, joanne, "Clubs: <b>Pan</b>", 22, 22, is_other_weapon="true"))
    assert card_named(screen_data(emma, joanne), "Clubs: <b>Pan</b>")["trained"]
    assert "<b>Pan" not in emma.get(joanne, "play/").text


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({"first": 101}, "D100 gives 1 to 100, so it can't show 101"),
        ({"first": 0}, "can't show 0"),
        ({"first": "lots"}, "Your D100: “lots” is not a number"),
        ({"first": ""}, "Roll D100 first"),
        ({"second": 7}, "needs only one die"),
        ({"first": 1, "second": 1, "third": 4}, "D3 gives 1 to 3"),
        ({"chance": 30}, "has a chance of 24%, not the 30% shown"),
        ({"difficulty": "silly"}, "Difficulty: Select a valid choice"),
        ({"skill": "electrics"}, "Did you mean Electronics?"),
        ({"skill": "computer-usage"}, "is a knowledge skill"),
        ({"skill": "clubs", "is_other_weapon": "true"}, "Say which weapon"),
        ({"skill": "dodge", "zero_g": "on"}, "can't fight in zero-G"),
        ({"way": "suit"}, "can't be checked that way"),
        ({"skill": "swim", "ease": 4}, "adds 0 to 3 levels"),
    ],
)
def test_a_bad_check_is_refused_with_its_reason(emma, joanne, sent, reason):
    chance = sent.get("chance", 24)
    more = {name: value for name, value in sent.items() if name != "chance"}
    assert reason in refusal(check(emma, joanne, "Electronics", chance, 50, **more))
    assert history(emma, joanne) == ()


def test_a_draft_sees_its_chances_and_makes_no_checks(db):
    draft = PercentileCharacterFactory(skills=JOANNE)
    player = Visitor(draft.owner)
    assert chances(screen_data(player, draft), EPEE)[2] == 60
    assert "once the character is finished" in refusal(check(player, draft, EPEE, 60, 50))


def test_the_day_moves_once_however_often_it_is_asked(emma, joanne):
    seen = emma.get(joanne, "play/").context["revision"]
    assert emma.poll(joanne, "play/", seen).status_code == 204
    for _ in range(2):
        ok(emma.post(joanne, "play/day/", shown=1, to=2))
    assert emma.poll(joanne, "play/", seen).context["day"] == 2
    ok(emma.post(joanne, "play/day/", shown=2, to=30))
    assert "already day 30" in refusal(emma.post(joanne, "play/day/", shown=1, to=2))
    assert "Day: Ensure" in refusal(emma.post(joanne, "play/day/", shown=30, to=10**12))


def test_a_character_that_arrives_with_checks_goes_on_from_its_last_day(emma, joanne):
    ok(emma.post(joanne, "play/day/", shown=1, to=9))
    ok(check(emma, joanne, "Electronics", 24, 10))
    Calendar.objects.all().delete()
    assert emma.get(joanne, "play/").context["day"] == 9


def test_rolling_here_goes_on_from_the_dice_that_were_typed(emma, joanne, monkeypatch):
    load_dice(monkeypatch, 80)
    assert "dice of your own" in refusal(check(emma, joanne, EPEE, 60, 70, roll_here=True))
    assert "Fumble Rolled 97 then 80" in words(check(emma, joanne, EPEE, 60, 97, roll_here=True))
    assert len(history(emma, joanne)) == 1

"""The pages that every campaign has, as a GM meets them."""

import re
from datetime import date
from uuid import uuid4

import pytest

from campaigns.models.nights import CheckIn
from characters.saving import save_character
from rulesapp.percentile.purchases.raising import raise_skill
from tests.factories import PercentileCharacterFactory
from tests.rulesapp.percentile.characters import JOANNE, ref
from tests.visitors import Visitor, ok, redirect_target, words

JI_DIANS_WORDS = re.compile(r"\b(cap|Yarn Spinner|hitch(es)?|boons?|CP|XP|secrets?|Hero)\b")


@pytest.fixture
def game(campaign, joanne, piet):
    game = campaign.games.create(day=date(2026, 3, 7))
    CheckIn.objects.bulk_create(CheckIn(game=game, character=each) for each in (joanne, piet))
    return game


def preview(gm, game, extras):
    data = {f"bonus-{character.pk}": extra for character, extra in extras.items()}
    return gm.post(game, "xp/", attendance=1, **data)


@pytest.mark.parametrize(
    ("asked", "answers"),
    [
        ("Electronics 40 or more", ["Electronics 44%"]),
        ("who has electronics 24%?", ["Electronics 24%", "Electronics 44%"]),
        ("Electronics 100", []),
        ("Spot hidden", ["Spot hidden 39%"]),
        ("an epee", ["Point swords: Epée 60%"]),
        ("Point swords 50+", ["Point swords: Epée 60%"]),
        ("Vehicle:Car", ["Vehicle: Car 19%"]),
        ("Language: German 2", ["Language: German level 2"]),
        ("Swim 3, int 14", ["Swim level 3", "INT 15"]),
    ],
)
def test_who_has(gm, campaign, joanne, piet, asked, answers):
    found = gm.get(campaign, "roster/", has=asked).context["form"].answer.matches
    assert sorted(match.words for matches in found.values() for match in matches) == sorted(answers)


def test_one_word_finds_a_weapon_in_any_group(gm, campaign):
    PercentileCharacterFactory(campaign=campaign, skills={"Beam rifles: Laser rifle": 1})
    assert "Beam rifles: Laser rifle 36%" in gm.read(campaign, "roster/", has="a rifle")


def test_the_guide_lines_count_the_whole_session_and_only_warn(gm, campaign, joanne, piet):
    def award(amount, *characters, **more):
        return gm.client.get(redirect_target(gm.award(campaign, amount, *characters, **more)))

    assert "guide lines" not in words(award(3, joanne, piet))
    assert "guide lines" not in words(award(3, joanne, dated="2026-03-14"))
    key = uuid4()
    warned = gm.award(campaign, 1, joanne)
    assert "Joanne gets 4 bonus xp this session" in words(warned)
    assert "That makes 7 bonus xp this session" in words(warned)
    confirmed = re.search(r'name="confirmed" value="(\w+)"', warned.text)[1]
    assert "Joanne gets 33" in words(gm.award(campaign, 30, joanne, confirmed=confirmed))
    assert gm.sheet(joanne).bonus_xp == 6
    for _ in range(2):
        page = award(1, joanne, once=key, confirmed=confirmed)
    assert gm.sheet(joanne).bonus_xp == 7
    ok(gm.post(campaign, f"xp/{page.context['award'].pk}/reverse/", reason="Too much"))
    assert "Joanne gets" not in words(gm.award(campaign, 1, piet))


def test_a_games_preview_warns_before_the_award(gm, campaign, game, joanne, piet):
    assert "guide lines" not in words(preview(gm, game, {joanne: 2, piet: 2}))
    shown = words(preview(gm, game, {joanne: 3, piet: 0}))
    assert "Joanne gets 4 bonus xp this session" in shown
    assert "Award it" in shown


def test_a_character_is_sent_back_changed_and_approved(gm, campaign):
    draft = PercentileCharacterFactory(campaign=campaign, skills=JOANNE)
    player = Visitor(draft.owner)
    player.hand_in(draft)
    desk = gm.read(campaign, "desk/")
    assert "Point swords: Epée 60%" in desk
    assert "72 initial xp are unspent" in desk
    ok(gm.verdict(draft, "decline", text="Learn to duck."))
    loaded = player.load(draft)
    save_character(loaded, build=raise_skill(loaded.sheet, ref("Dodge")))
    player.hand_in(draft)
    assert "Changed since it was sent back Added: Dodge, raise 1" in gm.read(campaign, "desk/")
    ok(gm.verdict(draft))
    assert player.load(draft).build.finished


def test_no_page_speaks_of_the_other_game(gm, campaign, game, joanne, piet):
    draft = PercentileCharacterFactory(campaign=campaign)
    Visitor(draft.owner).hand_in(draft)
    npc = PercentileCharacterFactory(campaign=campaign, owner=None)
    paths = "desk/ roster/ xp/ games/ print/ people/ table/ exports/roster.csv exports/xp.csv"
    pages = [gm.client.get(gm.award(campaign, 1, joanne).url), preview(gm, game, {joanne: 1})]
    pages += [gm.get(campaign, path) for path in ("", *paths.split())]
    pages += [gm.get(game, path) for path in ("", "xp/")]
    ok(gm.post(draft, "staff/opening-pool/", amount=20))
    pages += [Visitor(draft.owner).get(draft, path) for path in ("campaign/", "history/")]
    pages += [gm.get(each, "staff/") for each in (joanne, draft, npc)]
    # XP is the heading that a spreadsheet's column has in any game.
    assert not JI_DIANS_WORDS.findall(words(gm.get(game, "upload/")).replace("headed XP", ""))
    for page in pages:
        text = re.sub(r'class="[^"]*"', "", ok(page).getvalue().decode())
        assert not JI_DIANS_WORDS.findall(text), page.request["PATH_INFO"]

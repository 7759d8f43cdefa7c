from uuid import uuid4

import pytest

from characters.models import Character
from characters.percentile.builder.page import Builder
from tests.characters.builder.panels import listed, panel
from tests.characters.percentile.pages import Player
from tests.factories import CampaignFactory, PercentileCharacterFactory, UserFactory
from tests.rulesapp.percentile.characters import EPEE, HER_CLASS, JOANNE, SCORES
from tests.visitors import Visitor, ok, refusal, words


def test_joanne_is_built_and_takes_her_class_through_the_forms(db):
    start = {"name": "Joanne", "start": "blank"}
    ok(Visitor(UserFactory()).client.post("/characters/new/?game=percentile", start))
    emma = Player(joanne := Character.objects.get())
    for name, score in SCORES.items():
        ok(emma.send({"do": "set-attribute", "attribute": name, "text": score}))
    ok(emma.use("Language: English", "form", new=True, do="native"))
    emma.buy("Electronics", 3)
    emma.buy("Point swords", 2)
    ok(emma.use("Point swords: epee", "form", new=True))
    emma.buy(EPEE)
    for rolled in ("9", "2 + 2 + 1"):
        ok(emma.use("First aid", "rolling", dice="typed", rolled=rolled))
    emma.buy("Swim", 3)
    assert "Finish, and lose 72 initial xp" in emma.read(joanne, "build/review/")
    emma.hand_in(joanne)

    rolls = ", ".join(map(str, HER_CLASS))
    ok(emma.use("Electronics", "train", weeks=8, dice="typed", rolled=rolls))
    assert emma.stands_at("Electronics") == (24, 5)
    for rolled in (7, 6):
        ok(emma.use("Electronics", "raise", dice="typed", rolled=rolled))

    sheet, history = emma.read(joanne), emma.read(joanne, "history/")
    assert "Electronics 1 xp 37%" in sheet
    assert "Point swords: Epée 30 + 30 60%" in sheet
    assert f"in a class for 8 weeks at 24%, rolling {rolls}, for 5 xp" in history
    assert "Raised Electronics from 31% to 37%, rolling 6 on D10" in history
    assert "Raised First aid from 9% to 14%, rolling 2 + 2 + 1 = 5 on 3D4" in history


def test_a_roll_at_creation_outlasts_a_resend_and_a_take_back(newcomer):
    form = newcomer.form("Electronics", "rolling")
    ok(newcomer.send(form, dice="here"))
    rolled = newcomer.stands_at("Electronics")
    assert 3 <= rolled[0] <= 12
    ok(newcomer.send(form, dice="here"))
    assert (newcomer.stands_at("Electronics"), newcomer.now.initial.left) == (rolled, 98)

    taking_back = newcomer.form("Electronics")
    for _ in range(2):
        ok(newcomer.send(taking_back, do="take-back"))
    assert (newcomer.stands_at("Electronics"), newcomer.now.initial.left) == ((0, 0), 100)
    assert f"= {rolled[0]}." in words(newcomer.opened("Electronics"))
    ok(newcomer.send(form, dice="typed", rolled=3 if rolled[0] == 12 else 12))
    assert (newcomer.stands_at("Electronics"), newcomer.now.initial.left) == (rolled, 98)


def test_an_attribute_is_rolled_once(newcomer):
    ok(newcomer.send({"do": "roll-attributes", "attribute": "INT"}))
    first = newcomer.now.attribute_rolls["INT"]
    typed = 3 if sum(first) > 3 else 4
    ok(newcomer.send({"do": "set-attribute", "attribute": "INT", "text": typed}))
    ok(newcomer.send({"do": "roll-attributes"}))
    rolls = newcomer.now.attribute_rolls
    assert (len(rolls), rolls["INT"], newcomer.now.attributes["INT"]) == (5, first, typed)
    for name in ("", "INT"):
        ok(newcomer.send({"do": "roll-attributes", "attribute": name}))
    assert newcomer.now.attributes == {name: sum(dice) for name, dice in rolls.items()}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"rolled": "13"}, "3D4 gives 3 to 12, so it can't show 13."),
        ({"rolled": "5 1 1"}, "3 dice of 1 to 4, so it can't show 5 + 1 + 1."),
        ({"rolled": "seven"}, "Your dice: “seven” is not a number"),
        ({"rolled": "-7"}, "“-7” is not a number"),
        ({"rolled": " , "}, "Type what the dice showed"),
        ({"rolled": "7", "dice": "here"}, "Use them, or clear the box."),
        ({"rolled": "7", "price": 1}, "The price is now 2 xp."),
        ({"rolled": "7", "raises": 4}, "The next raise of Electronics is number 1."),
        ({"rolled": "7", "skill": "electronix"}, "Did you mean Electronics?"),
        ({"rolled": "7", "do": "juggle"}, "This page is out of date."),
    ],
)
def test_a_bad_raise_is_refused_with_its_reason(newcomer, typed, reason):
    before = newcomer.now.build
    assert reason in refusal(newcomer.use("Electronics", "rolling", **{"dice": "typed"} | typed))
    assert newcomer.now.build == before


def test_an_attribute_out_of_range_is_refused(newcomer):
    tap = {"do": "set-attribute", "attribute": "INT", "text": 19}
    assert "INT can't be 19: attributes run from 3 to 18." in refusal(newcomer.send(tap))


def test_a_new_weapon_needs_a_name_of_its_own(newcomer):
    form = newcomer.form("Knives: <b>Shiv</b>", "form", new=True)
    assert "Say which weapon it is." in refusal(newcomer.send(form, detail=" "))
    assert "<b>Shiv" not in ok(newcomer.send(form)).text
    assert "already has Knives: <b>Shiv</b>" in refusal(newcomer.send(form))
    assert "skill:knives:<b>Shiv</b>" in listed(panel(newcomer, newcomer.character, q="shiv"))


def test_a_language_can_be_made_native_and_back(newcomer):
    ok(newcomer.use("Language: French", "form", new=True, do="raise"))
    ok(newcomer.use("Language: French", "tongue", do="native"))
    assert (newcomer.stands_at("Language: French"), newcomer.now.initial.spent) == ((4, 0), 8)
    ok(newcomer.use("Language: French", "tongue", do="foreign"))
    assert (newcomer.stands_at("Language: French"), newcomer.now.initial.spent) == ((1, 0), 4)


def test_the_budget_holds_until_staff_add_an_opening_pool(db):
    campaign = CampaignFactory(game="percentile", house_rules={"initial_xp": 3})
    player, gm = Player(PercentileCharacterFactory(campaign=campaign)), Visitor(campaign.spinner)
    player.buy("Electronics")
    assert "costs 2 xp, and you have 1 left" in refusal(player.use("Electronics", do="raise"))
    ok(gm.post(player.character, "staff/opening-pool/", amount=10, reason="From paper"))
    player.buy("Electronics")
    assert "9 of its 10 xp are left" in player.read(player.character, "build/review/")

    stale = player.form("Electronics")
    player.hand_in(player.character)
    ok(gm.verdict(player.character))
    assert "Raises now cost a skill's own xp" in refusal(player.send(stale, do="raise"))
    assert (player.stands_at("Electronics"), player.now.bonus_xp) == ((16, 0), 9)


def test_a_withdrawn_skill_is_offered_only_to_those_who_have_it(db):
    campaign = CampaignFactory(game="percentile")
    player = Player(PercentileCharacterFactory(campaign=campaign, skills={"Electronics": 1}))
    withdrawn = {key: {"withdrawn": True} for key in ("electronics", "hide")}
    campaign.ruleset.homebrew = {"skill": withdrawn}
    campaign.ruleset.version = uuid4()
    campaign.ruleset.save()
    page = player.get(player.character, "build/skills/").text
    assert "row-step-skill-electronics" in page
    assert "skill:hide" not in listed(panel(player, player.character, q="hide"))


@pytest.mark.parametrize("finished", [False, True])
def test_no_page_speaks_of_the_other_game(db, finished):
    character = PercentileCharacterFactory(skills=JOANNE, finished=finished)
    owner = Visitor(character.owner)
    for path in ("", "history/", *(f"build/{tab}/" for tab, *_ in Builder.STEPS)):
        main = owner.read(character, path).partition("Ji Dian Station belongs")[0]
        assert not {"CP", "XP", "Spinner", "Spinners", "cap"} & set(main.split()), path


def test_a_tap_sends_only_what_it_changed(newcomer):
    newcomer.buy("Electronics")
    newcomer.buy("Hide")
    answer = ok(newcomer.use("Electronics", do="raise"))
    assert answer.text.count('id="row-') == 1
    assert "Electronics 16%. 95 xp left." in words(answer)


def test_the_queries_of_a_sheet_and_a_tap(db, django_assert_max_num_queries):
    campaign = CampaignFactory(game="percentile")
    draft = Player(PercentileCharacterFactory(campaign=campaign, skills=JOANNE))
    veteran = Player(PercentileCharacterFactory(campaign=campaign, skills=JOANNE, xp=3))
    for player, form, most in (
        (draft, draft.form("Hide") | {"do": "raise"}, 17),
        # Training also asks whether a downtime is unreleased.
        (veteran, veteran.form("Hide", "train") | {"dice": "here"}, 18),
    ):
        with django_assert_max_num_queries(10):
            ok(player.get(player.character))
        with django_assert_max_num_queries(most):
            ok(player.send(form, once=uuid4()))

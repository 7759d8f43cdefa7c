import re

import pytest

from tests.characters.builder.panels import panel, swapped
from tests.characters.percentile.pages import Player
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal, words

pytestmark = pytest.mark.django_db


def quote(player, character, key, at="build/skills/"):
    html = panel(player, character, at, entry=f"skill:{key}").text
    return re.search(r'name="quote" value="([^"]*)"', html)[1]


def test_taps_that_were_all_made_on_one_page_end_on_the_last():
    character = CharacterFactory(takes=["Dodge 4"])
    player = Visitor(character.owner)
    shown = quote(player, character, "dodge")
    player.take(character, "Dodge 2", "Dodge 5", "Dodge 0", "Dodge 3", quote=shown)
    assert (player.level(character, "Dodge"), player.sheet(character).cp.left) == (3, 47)


def test_a_far_dot_buys_each_level_for_the_price_under_it():
    character = CharacterFactory(takes=["Dodge 2"], xp=10)
    player = Visitor(character.owner)
    assert "3 XP 7 XP 12 XP" in player.read(character, "build/skills/")
    shown = quote(player, character, "dodge")
    assert "Dodge 5 costs 12 XP, and there is 10" in refusal(
        player.tap(character, "Dodge 5", quote=shown)
    )
    player.take(character, "Dodge 4", quote=shown)
    paid = [(entry.level, entry.paid) for entry in player.load(character).build.history[1:]]
    assert paid == [(3, 3), (4, 4)]


def test_a_dot_never_costs_more_than_it_showed():
    character = CharacterFactory(takes=["Dodge 2"], xp=10)
    player = Visitor(character.owner)
    player.take(character, "Dodge 3")
    shown = quote(player, character, "dodge")
    ok(player.post(character, f"history/{player.entry(character, 'Dodge').id}/undo/"))
    assert "price has changed" in refusal(player.tap(character, "Dodge 4", quote=shown))


def test_uneven_prices_stand_under_the_dots_and_even_ones_in_the_opening_sentence():
    uneven = CampaignFactory(house_rules={"skill_cp": [1, 1, 2, 3, 4]})
    for campaign, shown in ((uneven, "2 CP 5 CP 9 CP"), (None, "Each dot costs 1 CP")):
        character = CharacterFactory(campaign=campaign, takes=["Dodge 2"])
        assert shown in Visitor(character.owner).read(character, "build/skills/")


def test_a_far_dot_goes_on_the_wish_list_and_says_so():
    character = CharacterFactory(takes=["Dodge 2"], xp=1)
    player = Visitor(character.owner)
    shown = quote(player, character, "dodge")
    answer = ok(player.tap(character, "Dodge 4", quote=shown, remedy="wish"))
    assert "Dodge 4 is on your wish list." in words(answer)
    assert [wish.level for wish in player.load(character).build.wishes] == [3, 4]


def test_a_row_that_is_emptied_keeps_its_place():
    character = CharacterFactory(takes=["Dodge"])
    answer = Visitor(character.owner).tap(character, "Dodge 0")
    assert {"row-step-skill-dodge-0", "held"} & swapped(answer) == {"row-step-skill-dodge-0"}


@pytest.mark.parametrize(("level", "spent"), [(3, 8), (1, 2), (0, 0)])
def test_a_knowledge_skill_is_set_by_its_dots(level, spent):
    player = Player(PercentileCharacterFactory(skills={"Swim": 2}))
    form = player.form("Swim")
    for each in (4, level):
        ok(player.send(form, level=each))
    assert (player.stands_at("Swim")[0], player.now.initial.spent) == (level, spent)


def test_a_dot_takes_no_level_that_was_not_bought_in_the_draft():
    for character in (PercentileCharacterFactory(), PercentileCharacterFactory(finished=True)):
        answer = Player(character).use("Language: English", level=1)
        assert "English can't go down to 1" in refusal(answer)

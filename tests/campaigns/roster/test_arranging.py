"""Sorting, filtering, columns and pages, all of which are kept in the roster's address."""

import re
from html import unescape

import pytest

from campaigns.roster.forms import MOST_CHOSEN_COLUMNS
from characters.kit.changes import add_to_kit
from characters.purse.ledger import balance_of
from rulesapp.engine.money import money_in_words
from rulesapp.text.name_search import MOST_RANKED, find_by_name
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, words


@pytest.fixture
def cast(campaign):
    def make(name, player, **more):
        character = CharacterFactory(campaign=campaign, name=name, **more)
        campaign.members.filter(user=character.owner).update(name=player)
        return character

    make("Ada", "Zed", takes=["Surgery 3", "Guns: Rifle 1", "Guns: Pistol 2"], xp=9)
    make("bo", "Yan", takes=["Surgery 1", "Influence: Underworld 2", "Might 4"], xp=10)
    cy = make("Cy", "Xia", takes=["Guns: Rifle 3"])
    Visitor(cy.owner).hand_in(cy)
    make("Dee", "", owner=None)


def listed(visitor, campaign, **query):
    return " ".join(row.name for row in visitor.get(campaign, "roster/", **query).context["page"])


def link(response, pattern):
    return unescape(re.search(pattern, response.text)[1])


def test_every_column_sorts(campaign, spinner, cast):
    columns = ["earned", "skill.surgery", "skill.guns", "sphere.underworld", "attribute.Might"]
    orders = {
        "": "Cy bo Ada Dee",
        "name": "Ada bo Cy Dee",
        "-name": "Dee Cy bo Ada",
        "-player": "Dee Ada bo Cy",
        "state": "Dee Cy bo Ada",
        "-xp": "bo Ada Cy Dee",
        "-waits": "bo Ada Dee Cy",
        "earned": "Cy Dee Ada bo",
        "-skill.surgery": "Ada bo Cy Dee",
        "-skill.guns": "Cy Ada bo Dee",
        "-sphere.underworld": "bo Cy Ada Dee",
        "attribute.Might": "Cy Ada Dee bo",
    }
    for sort, expected in orders.items():
        assert listed(spinner, campaign, sort=sort, column=columns) == expected, sort
    assert listed(spinner, campaign, has="Surgery", sort="-has") == "Ada bo"


def test_filters_narrow_the_list_together(campaign, spinner, cast):
    for query, expected in [
        ({"state": "approved"}, "bo Ada"),
        ({"waits": "anything"}, "Cy"),
        ({"waits": "approval"}, "Cy"),
        ({"waits": "question"}, ""),
        ({"keeper": "npc"}, "Dee"),
        ({"name": "YAN"}, "bo"),
        ({"name": "ada zed"}, "Ada"),
        ({"name": "Adda"}, "Ada"),
        ({"holds": "skill.guns"}, "Cy Ada"),
        ({"has": "Guns", "state": "approved"}, "Ada"),
    ]:
        assert listed(spinner, campaign, **query) == expected, query


def test_a_column_shows_each_specialty(campaign, spinner, cast):
    assert "Rifle 1 , Pistol 2" in spinner.read(campaign, "roster/", column="skill.guns")


def test_links_keep_the_rest_of_the_address(campaign, spinner, cast, monkeypatch):
    monkeypatch.setattr("campaigns.roster.views.ROWS_ON_A_PAGE", 1)
    kept = "?state=approved&column=earned"
    page = spinner.get(campaign, f"roster/{kept}&sort=name&seen=1")
    assert link(page, 'id="page-on" href="(.*?)"') == f"{kept}&sort=name&page=2"
    assert link(page, 'id="sort-name" href="(.*?)"') == f"{kept}&sort=-name"
    assert link(page, 'href="([^"]*)" aria-label="Remove Column') == "?state=approved&sort=name"
    assert listed(spinner, campaign, state="approved", sort="name", page=2) == "bo"


def test_a_wrong_part_of_the_address_is_named_and_the_rest_holds(campaign, spinner, cast):
    query = {
        "state": "asleep",
        "column": ["skill.gone", "nonsense"],
        "sort": "nonsense",
        "page": "x",
    }
    page = ok(spinner.get(campaign, "roster/", name="Ada", **query))
    assert "There is no “asleep”" in words(page)
    assert "A column that these rules don't have" in words(page)
    assert "1 character." in words(page)


def test_columns_have_a_limit(campaign, spinner):
    choices = dict(spinner.get(campaign, "roster/").context["form"].column_choices)["Skills"]
    page = spinner.get(campaign, "roster/", column=[key for key, _ in choices])
    assert len(page.context["address"].getlist("column")) == MOST_CHOSEN_COLUMNS
    assert "Remove one first" in words(page)


def test_a_percentile_column_has_everyones_value_but_only_training_is_held(db):
    campaign = CampaignFactory(game="percentile")
    for name, raises in {"Ann": 0, "Ben": 6, "Cal": 3}.items():
        skills = {"Electronics": raises} if raises else {}
        PercentileCharacterFactory(campaign=campaign, name=name, skills=skills)
    gm, key = Visitor(campaign.spinner), "skill.electronics"
    assert listed(gm, campaign, column=key, sort=f"-{key}") == "Ben Cal Ann"
    assert listed(gm, campaign, holds=key, sort=key) == "Cal Ben"
    assert "24%" in gm.read(campaign, "roster/", column=key)


def test_an_unclaimed_character_is_a_players_and_no_npc(campaign, spinner, cast):
    eve = CharacterFactory(campaign=campaign, name="Eve", owner=None, finished=True)
    campaign.slips.create(character=eve, player_name="Wu")
    assert listed(spinner, campaign, keeper="npc") == "Dee"
    assert listed(spinner, campaign, keeper="players") == "Eve Cy bo Ada"
    assert "Eve Wu unclaimed" in spinner.read(campaign, "roster/", keeper="unclaimed")
    assert "Dee NPC" in spinner.read(campaign, "roster/")


def test_the_roster_follows_purses_and_kit(campaign, spinner, cast):
    ada = campaign.characters.get(name="Ada")
    seen = spinner.get(campaign, "roster/").context["revision"]
    player = Visitor(ada.owner)
    ok(player.post(ada, "play/mark/", kind="pay", amount=7, note="Noodles"))
    balance = money_in_words(balance_of(player.load(ada)))
    assert balance in words(spinner.poll(campaign, "roster/", seen))
    assert listed(spinner, campaign, sort="purse") == "Ada Cy bo Dee"
    add_to_kit(ada, [{"kind": "thing", "name": "A lamp"}])
    assert listed(spinner, campaign, sort="-kit") == "Ada Cy bo Dee"
    assert "A lamp" in spinner.read(campaign, "roster/")


def test_a_name_in_a_long_list_is_found_by_its_start_or_in_spite_of_a_slip():
    people = [(f"Joanna {n}",) for n in range(2 * MOST_RANKED)] + [("Anna Okafor",)]
    for typed in ("anna", "okafro", "ana okafor"):
        assert find_by_name(people, typed, list)[0] == ("Anna Okafor",), typed

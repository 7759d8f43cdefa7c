import re

import pytest

from rulesapp.percentile.catalogue.fixtures import built_in
from tests.rulesapp.test_reference import articles, assert_links_lead_somewhere, hits, words

pytestmark = pytest.mark.django_db

ROOT = "/rules/percentile/"
SAYINGS = {
    "": [
        ("character-creation", "100 initial xp, on any skills. house rule"),
        ("attributes", "From 3 to 18. Type it or roll 3D6. house rule"),
        ("weapon-groups", "Beam pistols Beam rifles Clubs Edged swords Knives Pistols Point sw"),
        ("weapon-groups", "starts at: Its group's base. A weapon's cost"),
        ("languages", "0 Not a word. 1 Gets by"),
        ("languages", "Native: Starts at level 3."),
    ],
    "play/": [
        ("checks", "06–94 A success at or under"),
        ("difficulty", "Easy ×1.5 84% Normal ×1 56% Hard ×0.6 34%"),
        ("earning-xp", "D3+1 xp every time"),
        ("zero-g", "5 A master"),
    ],
    "growth/": [
        ("raises", "0–25% 3D4 8 26–45% D10 6 46–60% D8 5"),
        ("raises", "96–99% 1 1"),
        ("knowledge-levels", "0–1 Cost × 1 2–3 Cost × 2 4 Cost × 3"),
        ("training", "Alone Hard, ×0.6 In a class Normal, ×1"),
    ],
    "skills/": [
        ("throw-object", "Attribute: The average of AGL and STR. Base: AGL."),
        ("combat-suit", "Base: 5%."),
        ("computer-usage", "Base: Level 1."),
        ("point-swords", "Epée, Foil, Rapier or any that you name. Each costs 2 xp a raise."),
        ("swim", "STR × the level, and an easy task adds up to 3 levels."),
    ],
    "house-rules/": [
        ("initial-xp", "100 house rule"),
        ("difficulty", "Hard: 60%"),
        ("weapon-base-counts", "Yes From the book"),
    ],
}


@pytest.mark.parametrize("path", SAYINGS)
def test_what_entries_say(client, path):
    shown = articles(client.get(ROOT + path))
    for key, saying in SAYINGS[path]:
        assert saying in shown[key]


def test_every_skill_is_there_with_its_cost_and_the_author_is_credited(client):
    response = client.get(f"{ROOT}skills/")
    costs = {key: int(re.search(r"Cost (\d+) xp", it)[1]) for key, it in articles(response).items()}
    assert costs == {key: skill.cost for key, skill in built_in().skills.items()}
    assert len(costs) == 41
    assert "The percentile game is the work of Ingvar" in words(response.text)


def test_every_link_leads_to_an_anchor_that_is_there_once(client):
    assert_links_lead_somewhere(client, [ROOT + path for path in SAYINGS])


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("epee", "skills/#point-swords"),
        ("fumble", "play/#checks"),
        ("3D4", "growth/#raises"),
        ("lock", "skills/#lock-picking"),
        ("shelter", "skills/#wilderness-survival"),
    ],
)
def test_search_covers_every_section(client, query, first):
    assert hits(client.get(ROOT, {"q": query}))[0] == ROOT + first


@pytest.mark.parametrize(
    ("here", "query", "there"), [("/rules/", "ropework", ROOT), (ROOT, "amnesia", "/rules/")]
)
def test_each_game_leads_to_the_other_and_so_does_a_search_that_fails(client, here, query, there):
    assert f'href="{there}"' in client.get(here).text.partition("<main")[2]
    assert f'href="{there}?q={query}"' in client.get(here, {"q": query}).text
    assert "another game" not in client.get(here, {"q": "xyzzy"}).text


@pytest.mark.parametrize("path", [f"{ROOT}boons/", f"{ROOT}differences/", "/rules/growth/"])
def test_a_section_that_the_game_lacks_is_not_found(client, path):
    assert client.get(path).status_code == 404

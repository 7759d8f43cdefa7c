import re
from copy import deepcopy
from html import unescape

import pytest
from django.contrib.auth.models import User
from django.utils.html import strip_tags

from rulesapp.games import all_engines, rules_games
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.models import Ruleset
from rulesapp.reference.contents import Contents, contents_of, topic_keywords
from rulesapp.reference.views import MOST_HITS
from rulesapp.rulebooks import rulebook_for

pytestmark = pytest.mark.django_db

COUNTS = {"skills": 159, "boons": 31, "hitches": 55, "talents": 13, "spheres": 16}
PAGES = ["/rules/", "/rules/play/", "/rules/house-rules/", *(f"/rules/{slug}/" for slug in COUNTS)]


class Unresolved(str):
    """As `string_if_invalid`, this is formatted with the name of any variable that is missing."""

    __slots__ = ()

    def __mod__(self, variable):
        pytest.fail(f"No value for {variable}")


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


def articles(response):
    found = re.findall(
        r'<article class="entry[ a-z]*" id="(.*?)">(.*?)</article>', response.text, re.DOTALL
    )
    return {key: words(html) for key, html in found}


def hits(response):
    return re.findall(r'class="entry-name"><a href="(.*?)"', response.text)


@pytest.mark.parametrize(("slug", "count"), COUNTS.items())
def test_the_whole_catalogue_is_public(client, slug, count):
    assert len(articles(client.get(f"/rules/{slug}/"))) == count


def assert_links_lead_somewhere(client, paths):
    pages = {path: client.get(path).text for path in paths}
    for here, html in pages.items():
        for path, anchor in set(re.findall(r'href="([^"#]*)#(.*?)"', html)):
            assert pages[path or here].count(f' id="{anchor}"') == 1, (here, path, anchor)


def test_every_link_leads_to_an_anchor_that_is_there_once(client):
    assert_links_lead_somewhere(client, PAGES)


SAYINGS = {
    "": [
        ("character-creation", "100 CP. house rule"),
        ("character-creation", "for the story, unpaid. Talent groups"),
        ("secondary-attributes", "Maximum Hits: 2 × Might. Maximum Subdual: 2 × Vigor. house rule"),
        ("defenses", "Staff: Adds half its level, rounded up."),
        ("skill-totals", "Attribute + bonuses, at −3."),
        ("wealth", "Average: 750, then 75 a month. Comfortable: 1,500"),
        ("languages", "English and Chinese: Free, at the level that your Smarts has"),
        ("experience", "You can hold 30 XP"),
    ],
    "play/": [
        ("challenges", "3 for an attribute alone, 6 for a skill."),
        ("odds", "0: 58.3%, or 21 in 36."),
        ("rounds-and-movement", "Running: 6 steps"),
        ("fists-and-feet", "Karate kick: Damage from full Might. +2 difficulty to land."),
        ("treating-wounds", "First Aid: Difficulty 7. Physician: Difficulty 5."),
        ("deep-water", "Try again every 20 seconds."),
        ("deep-water", "use the usual 6 for a skill."),
        ("falling", "Win a roll at difficulty 6 to take off 5 yards."),
        ("haggling", "Moves 10%"),
        ("holding-your-breath", "Caught unready: × 1/2."),
    ],
    "skills/": [
        ("guns", "1 CP a level house rule"),
        ("guns", "Boosted by: Gunslinger +1 (Pistol and Rifle)"),
        ("navigation", "Absolute Direction +1 (not Space)"),
        ("piloting", "Can be picked for: Zen Pilot +1 Ruled out by: Acceleration Weakness"),
        ("leadership", "Charisma"),
        ("computer-hacking", "Needs a level of: Computer Operations"),
        ("languages", "Ruled out by: Only One Tongue"),
        ("judo", "Trained only"),
        ("farming", "Ours"),
        ("riding", "Ours"),
    ],
    "boons/": [
        ("toughness", "●○ 2 CP +1 against damage ●● 5 CP"),
        ("toughness", "Always: +1 a level to Vigor against damage."),
        ("contacts", "2 CP Repeatable Staff approve"),
        ("absolute-direction", "+1 to Navigation, except Navigation: Space."),
        ("alternate-identity", "(Legal): Military Rank Legal Enforcement Powers"),
        ("combat-reflexes", "Always: +1 to Initiative. +1 to each defense."),
        ("big-hero", "Hero family: Can't go with Big Damn Hero."),
        ("attractive", "Erotic Art and Singing, and on plain Resolve or Smarts rolls."),
        ("claim-to-hospitality", "Struggling: −1 CP"),
    ],
    "hitches/": [
        ("amnesia", "Gives 8 CP"),
        ("clueless", "+2 on resisting Sex Appeal."),
        ("alcoholism-recovered", "Roll Resolve at +1 against difficulty 3."),
        ("allergies-severe", "Roll Vigor against difficulty 5."),
        ("cowardice", "You could die: −3 on the roll. If you fail: You hang back"),
        ("bad-sight", "(Near-sighted): −1 on melee skills and unarmed skills."),
        ("flashbacks", "If you fail (Severe): You relive your past for one die of minutes."),
        ("gregarious", "Only one of these on a roll: On your own: −2 on Smarts skills."),
    ],
    "talents/": [("artistic-talent", "Staff may approve another skill.")],
    "spheres/": [("lower-decks", "Staff approve")],
}


@pytest.mark.parametrize("path", SAYINGS)
def test_what_entries_say(client, path):
    shown = articles(client.get(f"/rules/{path}"))
    for key, saying in SAYINGS[path]:
        assert saying in shown[key]


def test_an_occasion_is_named_once(client):
    shown = articles(client.get("/rules/boons/")) | articles(client.get("/rules/hitches/"))
    for key, trait in (built_in().boons | built_in().hitches).items():
        for when in {effect.when for effect in trait.effects if hasattr(effect, "when")}:
            assert len(re.findall(rf"{re.escape(when)}( \(.*?\))?:", shown[key])) == 1, key


def test_only_the_caps_are_the_books(client):
    shown = articles(client.get("/rules/house-rules/"))
    assert len(shown) == len(HouseRules.model_fields)
    for key, text in shown.items():
        is_cap = key in ("hitch-cap", "xp-cap")
        assert ("From the book" in text, "house rule" in text) == (is_cap, not is_cap)


@pytest.mark.parametrize("game", rules_games())
def test_the_prose_quotes_only_values_that_exist(settings, game):
    """A template would show nothing at all for a constant that had been renamed."""
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["OPTIONS"]["string_if_invalid"] = Unresolved("%s")
    settings.TEMPLATES = templates
    contents = Contents(rulebook_for(Ruleset.standard_one(game)))
    assert contents.search("creation")


def test_changed_house_rules_show_at_once(client):
    assert "To spend: 100 CP" in words(client.get("/rules/").text)
    Ruleset.objects.update(house_rules={"starting_cp": 120})
    assert "To spend: 120 CP" in words(client.get("/rules/").text)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("lock", "skills/#lock-picking"),
        ("lie", "skills/#fast-talk"),
        ("dodge", "skills/#dodge"),
        ("monsterous", "hitches/#monstrous"),
        ("lower decks", "spheres/#lower-decks"),
        ("initiative", "#secondary-attributes"),
        ("left over", "#character-creation"),
        ("bleeding out", "play/#wounds"),
        ("starting wealth", "#wealth"),
        ("handedness", "play/#modifiers"),
        ("defence", "#defenses"),
        ("falls", "play/#falling"),
        ("armour", "play/#damage-and-armor"),
        ("how do I level up", "#experience"),
        ("xp cap", "house-rules/#xp-cap"),
    ],
)
def test_search_covers_every_section(client, query, first):
    assert hits(client.get("/rules/", {"q": query}))[0] == f"/rules/{first}"


def test_a_broad_search_shows_the_best_and_says_so(client):
    response = client.get("/rules/", {"q": "a"})
    assert len(hits(response)) == MOST_HITS
    assert "Add a word" in response.text


def test_an_empty_result_offers_the_nearest_name(client):
    text = words(client.get("/rules/", {"q": "akrobatiqz"}).text)
    assert "Try other words" in text
    assert "The nearest name is Acrobatics" in text


@pytest.mark.parametrize("query", ["<marquee>", "?*", "zq" * 5000], ids=["tag", "signs", "long"])
def test_odd_queries_find_nothing(client, query):
    response = client.get("/rules/", {"q": query})
    assert "Nothing found" in response.text
    assert "<marquee>" not in response.text


def test_an_unknown_section_is_not_found(client):
    assert client.get("/rules/spells/").status_code == 404


@pytest.mark.parametrize("path", ["/rules/skills/", "/rules/?q=gun"])
def test_five_queries_once_warm(client, django_assert_max_num_queries, path):
    client.force_login(User.objects.create_user("Ada Quill"))
    client.get(path)
    with django_assert_max_num_queries(5):
        assert client.get(path).status_code == 200


@pytest.mark.parametrize("engine", all_engines(), ids=lambda engine: engine.key)
def test_keywords_are_for_articles_that_exist(engine):
    contents = contents_of(rulebook_for(Ruleset.standard_one(engine.key)))
    assert [k for k in topic_keywords(engine.key) if not contents.article_about("topic", k)] == []

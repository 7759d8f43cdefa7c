import re

import pytest

from characters.games import character_games
from characters.lifecycle.starting import StartForm
from characters.story import UNNAMED
from rulesapp.models import Ruleset
from tests.characters.builder.panels import listed, panel, swapped
from tests.crawling import ParsedPage
from tests.factories import CharacterFactory, PercentileCharacterFactory, UserFactory
from tests.visitors import Visitor, ok, words

pytestmark = pytest.mark.django_db
SPENT = ["Might 5", "Agility 5", "Smarts 5", "Vigor 3"]


def picker(*takes, at="build/skills/", concept="", **query):
    character = CharacterFactory(takes=takes, concept=concept)
    return panel(Visitor(character.owner), character, at, add=1, **query)


def test_a_step_lists_only_what_the_character_has():
    character = CharacterFactory(takes=["Writing"])
    page = Visitor(character.owner).get(character, "build/skills/").text
    assert page.count('id="row-step-skill-') == 3
    assert "Climbing" not in page


@pytest.mark.parametrize(
    ("takes", "concept", "at", "heading", "first"),
    [
        (
            ["Gunslinger"],
            "",
            "skills",
            "Your Gunslinger gives a bonus to",
            "skill:guns:Pistol",
        ),
        (
            [],
            "A grumpy pilot",
            "skills",
            "A ready-made pilot has",
            "skill:piloting:Low-Performance Spaceship",
        ),
        (["Agility 4"], "", "skills", "Your best attribute, Agility, helps", "skill:dodge"),
        (
            ["Physician", "Surgery"],
            "",
            "talents",
            "Good for skills that you have",
            "talent:natural-healer",
        ),
    ],
)
def test_suggestions_come_first_under_their_reason(takes, concept, at, heading, first):
    shown = picker(*takes, concept=concept, at=f"build/{at}/")
    assert heading in words(shown)
    assert listed(shown)[0] == first


def test_a_row_says_what_would_change():
    assert "Total −1 → 3 · Dodge defense 2 → 3" in words(picker(q="acrobatics"))
    assert "Initiative 8 → 9" in words(picker(q="combat reflexes"))
    assert "Total stays 5" in words(picker("Guns: Pistol 5", q="rifle"))


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("underworld", "boon:influence:Underworld"),
        ("pistol", "skill:guns:Pistol"),
        ("stelth", "skill:stealth"),
        ("sneak", "skill:stealth"),
        ("hacker", "skill:computer-hacking"),
        ("badger", "boon:contacts:Badger"),
    ],
)
def test_one_search_finds_every_kind_and_the_specialty_that_was_meant(query, first):
    assert listed(picker("Contacts: Badger", q=query))[0] == first


@pytest.mark.parametrize("make", [CharacterFactory, PercentileCharacterFactory])
def test_the_topics_lead_to_everything_on_offer(make):
    character = make()
    player = Visitor(character.owner)
    builder = character_games()[character.engine.key].builder(player.load(character))
    for step in (step.name for step in builder.STEPS if step.adds):
        at = f"build/{step}/"
        front = panel(player, character, at, add=1)
        topics = [link for link in ParsedPage(front.text).links if "topic=" in link]
        pages = [front, *(ok(player.get(character, at + link)) for link in topics)]
        reached = {ref.split(":")[1] for page in pages for ref in listed(page)}
        assert reached == {spec.key for spec in builder.rows.offered(step)}


def test_the_steps_own_kind_leads_unless_the_query_is_anothers_name():
    assert listed(picker(at="build/talents/", q="pilot"))[0] == "talent:zen-pilot"
    assert listed(picker(at="build/talents/", q="piloting"))[0] == "skill:piloting"


def test_a_talent_group_starts_from_likely_picks():
    html = picker("Gunner: Rocket", entry="talent:zen-pilot").text
    picks = re.findall(r'value="[^"]+" selected>([^<]+)', html)
    assert picks[:3] == ["Crewman: Spacer", "Gunner: Rocket", "Piloting: Low-Performance Spaceship"]


def test_the_filters_leave_what_fits():
    near_the_limit = [*SPENT[:3], "Dodge 3"]
    boons = listed(picker(*near_the_limit, at="build/boons/", q="hero", afford=1))
    assert "boon:big-hero" in listed(picker(*near_the_limit, at="build/boons/", q="hero"))
    assert "boon:big-hero" not in boons
    assert listed(picker(q="climb", attribute="Might")) == ["skill:climbing"]
    assert "skill:climbing" not in listed(picker(q="climb", attribute="Smarts"))


def test_a_reason_that_many_rows_share_is_said_once():
    shown = picker(*SPENT, topic="Close fighting")
    assert len(listed(shown)) > 20
    assert words(shown).count("Not enough CP") == 1


def test_a_tap_changes_the_rows_that_are_showing_and_never_their_order():
    character = CharacterFactory(takes=[*SPENT[:3], "Dodge 4"])
    rows = "skill:stealth\nskill:climbing\nskill:nonsense\nattribute\n"
    answer = Visitor(character.owner).tap(
        character, "Stealth", at="build/skills/?add=1", listed=rows
    )
    in_the_panel = {each for each in swapped(answer) if "picker" in each}
    assert in_the_panel == {
        "row-picker-skill-stealth-0",
        "row-picker-skill-climbing-0",
        "picker-footnotes",
    }


@pytest.mark.parametrize("make", [CharacterFactory, PercentileCharacterFactory])
@pytest.mark.parametrize("path", ["", "build/skills/"])
def test_any_entry_in_the_address_gives_a_page(make, path):
    character = make()
    player = Visitor(character.owner)
    for entry in (
        "",
        "skill",
        "topic:falls",
        "skill:dodge:x",
        "skill:language:..",
        "sphere:police",
    ):
        ok(player.get(character, path, entry=entry))


def test_each_item_of_the_sheet_opens_its_rule():
    character = CharacterFactory(takes=["Guns: Pistol", "Voice", "Curious", "Scrapper"])
    player = Visitor(character.owner)
    links = {link for link in ParsedPage(player.get(character).text).links if "entry=" in link}
    assert {link.split("=")[1][:4] for link in links} == {"skil", "boon", "hitc", "tale"}
    assert all('aria-label="The rule"' in player.get(character, link).text for link in links)


def test_review_links_each_thing_left_to_do_to_its_step():
    character = CharacterFactory(takes=["Carousing"], name=UNNAMED)
    player = Visitor(character.owner)
    player.take(character, "Vigor 0")
    tasks = player.get(character, "build/review/").context["tasks"]
    assert [(task.step, task.css) for task in tasks] == [
        ("attributes", "bad"),
        ("attributes", ""),
        ("concept", ""),
        ("skills", ""),
    ]


@pytest.mark.parametrize("game", ["ji-dian-station", "percentile"])
def test_every_ready_made_has_short_pages(game):
    user, ruleset = UserFactory(), Ruleset.standard_one(game)
    player = Visitor(user)
    for start in StartForm(None, ruleset=ruleset).starting_points:
        form = StartForm({"start": start.key}, ruleset=ruleset)
        assert form.is_valid()
        html = player.get(form.save(by=user, owner=user), "build/skills/").text
        assert html.count("<") - html.count("</") < 900, start.key

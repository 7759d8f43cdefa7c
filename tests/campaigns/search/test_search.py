from datetime import date
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Dossier, Listing
from campaigns.notes.records import add_notes
from campaigns.search.index import forget_indexes
from campaigns.search.views import ON_A_PAGE
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, words


def results(visitor, campaign, query, **more):
    return ok(visitor.get(campaign, "search/", q=query, **more)).context["results"]


def found(visitor, campaign, query, **more):
    passages = (result.passage for result in results(visitor, campaign, query, **more))
    return [passage.title or passage.text for passage in passages]


def with_notes(campaign, *texts):
    for text in texts:
        campaign.staff_notes.create(text=text)


FORGIVEN = {
    "Zoë Øster keeps the ÉCOLE": ["zoe oster", "école", "ECOLE ZOË"],
    "Ο ΟΔΥΣΣΕΎΣ ήρθε": ["οδυσσευς"],
    "Ёлка у причала": ["ЕЛКА", "причал"],
    "مُحَمَّد في الميناء": ["محمد"],
    "他在白瀑镇等你": ["白瀑"],
    "सीता यहाँ है": ["सीता"],
    "She was smuggling armour": ["smuggled armor", "smuggle", "the smugling", "amrour", "smug"],
    "Badger's ship_yard": ["badger", "yard badgers", "bagder"],
    "Locker 4417": ["4417"],
}


def test_it_forgives_case_accents_endings_a_slip_and_the_order(campaign, spinner):
    with_notes(campaign, *FORGIVEN)
    for text, queries in FORGIVEN.items():
        for query in queries:
            assert found(spinner, campaign, query) == [text], query
    for query in ("4418", "badger locker", "तोस", "?!"):
        assert found(spinner, campaign, query) == []
    assert "so this is for “badgers”" in spinner.read(campaign, "search/", q="bagder")


def test_the_best_match_comes_first(campaign, spinner):
    with_notes(campaign, "A red door", "The door is red", "Red doorways")
    CharacterFactory(campaign=campaign, name="Red Door")
    CharacterFactory(campaign=campaign, name="Door, the Red Queen")
    best, second, *rest = found(spinner, campaign, "red door")
    assert (best, second) == ("Red Door", "Door, the Red Queen")
    assert [text for text in rest if "user" not in text] == [
        "A red door",
        "Red doorways",
        "The door is red",
    ]


def test_a_characters_name_narrows_a_search_but_does_not_list_all_that_it_has(campaign, spinner):
    for name in ("Ada Quill", "Wen Tallow"):
        CharacterFactory(campaign=campaign, owner=None, name=name, takes=["Contacts: Badger"])
    assert [each.about for each in results(spinner, campaign, "ada badger")] == ["Ada Quill"]
    assert found(spinner, campaign, "ada") == ["Ada Quill"]


def test_a_snippet_shows_where_the_words_meet_and_its_link_scrolls_there(campaign, spinner):
    story = f"The river. {'Dust. ' * 50}She **left the river-boat** at <night>. {'Rain. ' * 50}"
    ada = CharacterFactory(campaign=campaign, background=story)
    response = spinner.get(campaign, "search/", q="river left")
    assert "<mark>left</mark> the <mark>river-boat</mark> at &lt;night&gt;." in response.text
    [result] = response.context["results"]
    assert result.url == f"{ada.get_absolute_url()}#:~:text=left%20the%20river%2Dboat%20at"
    assert words(response).count("Dust") < 6


def test_results_are_counted_by_kind_filtered_and_paged(campaign, spinner):
    with_notes(campaign, *(f"Crate {n}" for n in range(ON_A_PAGE + 1)))
    campaign.games.create(day=date(2026, 3, 7), title="The crate")
    assert "All 14 Notes 13 Games 1" in spinner.read(campaign, "search/", q="crate")
    assert found(spinner, campaign, "crate", kind="games") == ["The crate"]
    pages = [found(spinner, campaign, "crate", kind="notes", page=page) for page in (1, 2)]
    assert len({*pages[0], *pages[1]}) == ON_A_PAGE + 1
    assert len(found(spinner, campaign, "crate", kind="nonsense", page="x")) == ON_A_PAGE


def test_a_player_finds_of_another_character_what_the_cast_list_shows(campaign, player):
    ada = CharacterFactory(campaign=campaign, name="Ada", concept="Surgeon", background="Fled")
    queries = ("ada", "surgeon", ada.owner.username, "fled")
    for shown, listing in enumerate(Listing):
        Dossier.objects.update_or_create(
            campaign=campaign, character=ada, defaults={"listing": listing}
        )
        is_found = [bool(found(player, campaign, query)) for query in queries]
        assert is_found == [n < shown for n in range(4)]


def test_nothing_of_another_campaign_is_found(campaign, spinner):
    elsewhere = CampaignFactory(spinner=spinner.user)
    add_notes(elsewhere, [(CharacterFactory(campaign=elsewhere, name="Niska"), "Niska")], by=None)
    assert found(spinner, elsewhere, "niska")
    assert found(spinner, campaign, "niska") == []


def test_a_percentile_sheet_is_searched_too(db):
    campaign = CampaignFactory(game="percentile")
    joanne = PercentileCharacterFactory(campaign=campaign, skills={"Point swords: Epée": 2}, xp=5)
    for visitor in (Visitor(campaign.spinner), Visitor(joanne.owner)):
        [result] = results(visitor, campaign, "epee")
        assert "Epée" in unquote(result.url)


@pytest.mark.parametrize("is_first_search", [True, False])
def test_the_queries_do_not_grow(campaign, spinner, is_first_search):
    counts = []
    for more in (1, 4):
        for _ in range(more):
            character = CharacterFactory(campaign=campaign, takes=["Contacts: Badger"])
            add_notes(campaign, [(character, "Badger")], by=None)
        found(spinner, campaign, "badger")
        if is_first_search:
            forget_indexes()
        with CaptureQueriesContext(connection) as made:
            found(spinner, campaign, "badger")
        counts.append(len(made))
    assert counts[0] == counts[1]

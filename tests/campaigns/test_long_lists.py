"""A campaign's pages stay short with many people, and a name is found in spite of a slip."""

from django.conf import settings

from campaigns.members import views
from rulesapp.text.name_search import find_by_name
from tests.factories import CharacterFactory, MemberFactory


def test_a_slip_is_forgiven_only_if_no_name_holds_what_was_typed():
    people = [("Maria Okafor", "Wen"), ("Mario Rossi", "Zoë Quill"), ("李小龙", "Bo")]
    for typed, expected in {
        "": [0, 1, 2],
        "maria": [0],
        "ari": [0, 1],
        "zoe rossi": [1],
        "小龙": [2],
        "Okafro": [0],
        "qiull mario": [1],
        "Nobody": [],
    }.items():
        assert find_by_name(people, typed, list) == [people[n] for n in expected], typed


def test_people_are_listed_a_page_at_a_time_and_found_by_name(campaign, spinner, monkeypatch):
    monkeypatch.setattr(views, "MEMBERS_ON_A_PAGE", 1)
    maria = MemberFactory(campaign=campaign, name="Maria Okafor")
    CharacterFactory(campaign=campaign, owner=maria.user, name="Wen Tallow")
    assert "Maria" not in spinner.read(campaign, "people/")
    for query in ({"page": 2}, {"name": "okafro"}, {"name": "tallow"}):
        assert "Maria Okafor" in spinner.read(campaign, "people/", **query)


def test_no_page_drops_the_stylesheet_that_keeps_the_navigation_to_one_row():
    [folder] = settings.TEMPLATES[0]["DIRS"]
    pages = [path.read_text() for path in (folder / "campaigns").rglob("*.html")]
    adding = [page for page in pages if 'extends "campaigns/' in page and "block styles" in page]
    assert adding
    assert all("{% block styles %}{{ block.super }}" in page for page in adding)

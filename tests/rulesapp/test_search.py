import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesapp.catalogue.spec import Named
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.text.search import search_entries

EVERYTHING = [entry for held in built_in().by_kind.values() for entry in held.values()]


def names(query, entries=EVERYTHING):
    return [entry.name for entry in search_entries(entries, query)]


def entry(name, summary="Nothing more."):
    return Named(key="any", name=name, summary=summary)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("guns", "Guns"),
        ("  SAVOIR faire ", "Savoir-Faire"),
        ("sävoir–fairé", "Savoir-Faire"),
        ("fasttalk", "Fast Talk"),
        ("talk fast", "Fast Talk"),
        ("pharmacy", "Pharmacology"),
        ("Guns: Pistol", "Guns"),
        ("officer", "Military Rank"),
        ("nearsighted", "Bad Sight"),
    ],
)
def test_finds_what_was_meant(query, first):
    assert names(query)[0] == first


def test_every_entry_comes_first_among_its_kind_for_its_own_name():
    for held in built_in().by_kind.values():
        for each in held.values():
            assert search_entries(held.values(), each.name)[0] is each


def test_names_rank_above_summaries():
    entries = [entry("Climbing", "Going up a rope."), entry("Tightrope"), entry("Rope Tricks")]
    assert names("rope", entries) == ["Rope Tricks", "Tightrope", "Climbing"]


def test_every_word_must_match():
    entries = [entry("Climbing", "Going up a rope."), entry("Knots", "Tying a rope.")]
    assert names("rope climb", entries) == ["Climbing"]


def test_a_summary_matches_only_from_the_start_of_a_word():
    entries = [entry("Racing", "A quick start."), entry("Painting", "An artist's trade.")]
    assert names("arti", entries) == names("artists", entries) == ["Painting"]
    assert names("tart", entries) == []


def test_a_blank_query_keeps_everything_and_bare_punctuation_nothing():
    assert search_entries(iter(EVERYTHING), " ") == EVERYTHING
    assert names("?*") == []


@given(st.text(max_size=30))
def test_any_text_finds_each_entry_at_most_once(query):
    found = search_entries(EVERYTHING, query)
    assert len(set(map(id, found))) == len(found)

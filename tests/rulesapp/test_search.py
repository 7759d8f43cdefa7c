from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesapp.catalogue.spec import Named
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.percentile.catalogue.fixtures import built_in as percentile
from rulesapp.text import ranking
from rulesapp.text.search import search_entries, search_with_details
from rulesapp.text.words import stem_of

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


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30))
def test_any_text_finds_each_entry_at_most_once(query):
    found = search_entries(EVERYTHING, query)
    assert len(set(map(id, found))) == len(found)


def offered(catalogue, query):
    """As a picker words them."""
    entries = [each for each in catalogue.entries if each.topic]
    return [
        ": ".join((match.entry.name, *match.details[:1]))
        for match in search_with_details(catalogue, entries, query)
    ]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        # Endings
        ("mechanics", "Mechanic"),
        ("bluffing", "Fast Talk"),
        ("knitters", "Knitting"),
        ("pick locks", "Lock Picking"),
        # Slips
        ("stelth", "Stealth"),
        ("dodeg", "Dodge"),
        ("sychology", "Psychology"),
        ("sherrif", "Legal Enforcement Powers"),
        # Still being typed
        ("acro", "Acrobatics"),
        ("first a", "First Aid"),
        ("intimad", "Intimidation"),
        # Everyday words
        ("hacker", "Computer Hacking"),
        ("sneak", "Stealth"),
        ("gunfighter", "Gunslinger"),
        ("doctor", "Physician"),
        ("rich", "Wealthy"),
        ("afraid of heights", "Phobias"),
        ("how do I haggle", "Merchant"),
        ("needs glasses", "Bad Sight"),
        # Spheres, specialties and choices
        ("underworld", "Influence: Underworld"),
        ("browncoats", "Influence: Browncoats"),
        ("mafia connections", "Influence: Underworld"),
        ("pistol", "Guns: Pistol"),
        ("guns", "Guns"),
        ("knife throwing", "Thrown Weapon: Knife"),
        ("mandarin", "Languages: Chinese"),
        ("nearsighted", "Bad Sight: Near-sighted"),
    ],
)
def test_a_newcomer_finds_it_in_ji_dian(query, first):
    assert offered(built_in(), query)[0] == first


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("sneak", "Hide"),
        ("revolvers", "Pistols: Revolver"),
        ("saber", "Edged swords: Sabre"),
        ("epee", "Point swords: Epée"),
        ("climing", "Climb"),
        ("spaceship pilot", "Vehicle: Spacecraft"),
    ],
)
def test_a_newcomer_finds_it_in_the_percentile_game(query, first):
    assert offered(percentile(), query)[0] == first


@pytest.mark.parametrize(
    "pair",
    [
        "armours armor",
        "defence defenses",
        "stabilising stabilize",
        "centres center",
        "levelling level",
        "manoeuvre maneuvering",
        "manoeuvring maneuver",
    ],
)
def test_british_and_american_spellings_are_one_word(pair):
    british, american = pair.split()
    assert stem_of(british) == stem_of(american)


def test_a_word_that_is_found_is_not_taken_for_a_slip():
    entries = [entry("Riding", "Staying on a horse."), entry("House Keeping")]
    assert names("horse", entries) == ["Riding"]


def test_few_mentions_follow_a_real_match():
    mentions = [entry(f"Craft {n}", "Needs a rope.") for n in range(20)]
    assert len(names("rope", mentions)) == 20
    assert len(names("rope", [*mentions, entry("Rope")])) == 1 + ranking.MOST_MENTIONS


def test_a_very_long_query_is_cut_short():
    assert names("stealth" + " " * ranking.LONGEST_QUERY + "guns " * 100_000) == names("stealth")


def test_a_keyword_is_no_name():
    assert built_in().find("skill", "hacker") is None


def test_a_changed_entry_keeps_its_topic_and_keywords():
    brewed = built_in().with_homebrew({"skill": {"stealth": {"name": "Skulking"}}})
    assert offered(brewed, "sneak")[0] == "Skulking"


def test_a_withdrawn_sphere_is_not_offered():
    brewed = built_in().with_homebrew({"sphere": {"underworld": {"withdrawn": True}}})
    assert offered(brewed, "underworld") == []


@pytest.mark.parametrize("catalogue", [built_in(), percentile()], ids=["jidian", "percentile"])
def test_all_that_can_be_added_has_keywords_and_one_of_a_few_topics(catalogue):
    for spec in catalogue.FILES.values():
        entries = catalogue.by_kind[spec.kind].values() if spec.noun else ()
        assert [each.name for each in entries if not each.keywords] == []
        if entries and spec.kind != "sphere":
            topics = Counter(each.topic for each in entries)
            assert "" not in topics
            assert 6 <= len(topics) <= 12
            assert max(topics.values()) <= 25

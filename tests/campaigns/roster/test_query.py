import pytest

from campaigns.games import campaign_games
from campaigns.summaries.making import work_out_ratings
from characters.loading import load_character
from tests.factories import CharacterFactory, PercentileCharacterFactory


def ask(character, text):
    """Return what the character has of that, and what the query says of its own reading."""
    loaded = load_character(character.pk, character.owner)
    query = campaign_games()[character.ruleset.game].roster_query(loaded.book.catalogue, text)
    return [match.words for match in query.matches_in(work_out_ratings(loaded))], " ".join(
        query.notes
    )


@pytest.fixture
def ada(db):
    takes = ["Surgery 3", "Guns: Rifle 2", "Influence: Underworld 2", "Enemy: A marshal"]
    return CharacterFactory(takes=[*takes, "Languages: Klingon 2", "Smarts 3"])


def test_ji_dian_forgives_and_says_how(ada):
    answers = {
        "Surgry 3": ("Surgery 3", "“Surgry” is taken to mean Surgery."),
        "a doctor": ("Surgery 3", "Physician"),
        "Guns: rifel": ("Guns: Rifle 2", "Guns: Rifle."),
        "gangsters": ("Influence", "Influence: Underworld"),
        "smart 3": ("Smarts 3", "mean Smarts."),
        "Klingon 2": ("Languages: Klingon 2", "only what players wrote"),
        "marshals": ("Enemy", "Legal Enforcement Powers"),
    }
    for asked, (has, note) in answers.items():
        found, notes = ask(ada, asked)
        assert [has in each for each in found] == [True], asked
        assert note in notes, asked


def test_a_guess_takes_in_no_more_than_was_asked(ada):
    for asked in ("Surgry 4", "Klingon 3", "Elvish language", "Guns: pistl", "the", "?", "patient"):
        assert ask(ada, asked)[0] == [], asked


def test_a_name_in_the_rules_needs_no_note(ada):
    assert ask(ada, "Surgery, guns: rifle")[1] == ""


def test_the_percentile_game_forgives_and_finds_what_players_named(db):
    piet = PercentileCharacterFactory(skills={"Language: Klingon": 1, "Electronics": 1})
    for asked in ("Klingon", "klingon language", "electornics", "a technician"):
        assert len(ask(piet, asked)[0]) == 1, asked
    assert ask(piet, "Klingon 4")[0] == []
    assert "Did you mean Electronics?" in ask(piet, "Elektroniq 40")[1]


def test_and_or_commas_and_brackets(ada):
    answers = {
        "Underworld 2 or Streetwise 3": 1,
        "Underworld 3 OR Streetwise 3": 0,
        "Underworld 2 and Streetwise 3": 0,
        "Surgery 3 or more and an Enemy": 2,
        "Surgery 2 and up & Rifle": 2,
        "Streetwise and/or Surgery": 1,
        "Surgery or Streetwise and Enemy": 1,
        "(Surgery or Streetwise) and Dodge": 0,
        "Enemy and (Streetwise or Klingon": 2,
        "Streetwise, Surgery and Enemy": 0,
        "Streetwise, Surgery, or Enemy": 2,
        "Guns: Pistol or Rifle": 1,
        "Guns (Rifle)": 1,
        "Surgery and": 1,
        ") or () ,": 0,
    }
    for asked, count in answers.items():
        assert len(ask(ada, asked)[0]) == count, asked


def test_a_mix_of_and_with_or_is_read_back(ada):
    notes = {
        "Surgery or Dodge and Enemy": "This is read as: Surgery or (Dodge and Enemy).",
        "Surgery, Dodge and Enemy": "This is read as: Surgery and Dodge and Enemy.",
        "(Surgery or Dodge) and Enemy": "",
        "Surgery and Dodge": "",
    }
    assert {asked: ask(ada, asked)[1] for asked in notes} == notes


def test_a_name_keeps_its_own_comma(db):
    bo = CharacterFactory(takes=["Alcoholism, Recovered", "Dodge"])
    assert ask(bo, "Dodge and Alcoholism, Recovered") == (["Dodge 1", "Alcoholism, Recovered"], "")


def test_the_percentile_game_joins_phrases_too(db):
    piet = PercentileCharacterFactory(skills={"Electronics": 1})
    assert len(ask(piet, "Electronics and INT 3")[0]) == 2
    assert len(ask(piet, "Electronics 99 or INT 3")[0]) == 1
    assert ask(piet, "Electronics 99 and INT 3")[0] == []

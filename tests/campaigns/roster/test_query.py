import pytest

from campaigns.games import campaign_games
from characters.loading import load_character
from tests.factories import CharacterFactory, PercentileCharacterFactory


def ask(character, text):
    """Return what the character has of that, and what the query says of its own reading."""
    loaded = load_character(character.pk, character.owner)
    query = campaign_games()[character.ruleset.game].roster_query(loaded.book.catalogue, text)
    return [match.words for match in query.matches_on(loaded)], " ".join(query.notes)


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

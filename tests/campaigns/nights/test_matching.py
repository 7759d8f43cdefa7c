"""Which character a line means, and for how much."""

import pytest

from campaigns.nights.signin.purpose import SignInList
from campaigns.nights.signin.tally import tally_list
from campaigns.tables.mapping import Mapping
from campaigns.tables.reading import read_tabs
from characters.models import Character, State
from tests.factories import CharacterFactory, MemberFactory


@pytest.fixture
def count(game):
    """XP by character id or, if any row is in doubt, what is said of each."""

    def count(text, encoding="utf-8"):
        purpose = SignInList(game)
        tabs = read_tabs(text.encode(encoding), purpose.recognises)
        mapping = Mapping(purpose, tabs, 0, {})
        found = tally_list(purpose, mapping)
        return {r.line.row: " ".join(r.doubts) for r in found.doubtful} or found.amounts

    return count


def test_xp_is_a_whole_number_however_written(count, ada):
    for written in ("4", "4.0", " 4 ", "4,00", "+4", "４", "4 XP"):
        assert count(f"Character;XP\nada  QUILL;{written}") == {ada.pk: 4}
    assert count("Character;XP\nAda Quill;") == {ada.pk: 3}
    assert count("Character;XP\nAda Quill;0") == {ada.pk: 0}


def test_other_xp_is_refused_with_its_row(count, ada):
    for written in ("-1", "2.5", "1.000", "1001", "three", "NaN", "#REF!", "2026-03-07", "9" * 50):
        assert (
            f"“{written}” is not a whole number" in count(f"Character;XP\nAda Quill;{written}")[2]
        )


def test_a_player_means_their_active_character(campaign, count, ada):
    CharacterFactory(campaign=campaign, owner=ada.owner)
    campaign.members.filter(user=ada.owner).update(name="Samira Okoye")
    assert count("Player\nsamira okoye") == count("Player\nSAM") == {ada.pk: 3}
    assert "The nearest is Samira Okoye" in count("Player\nSamira Okoy")[2]


def test_namesakes_are_told_apart_by_their_players(campaign, count, ada):
    other = CharacterFactory(campaign=campaign, name="Ada Quill", owner__username="lee")
    assert "could be Ada Quill (lee) or Ada Quill (sam)" in count("Character\nAda Quill")[2]
    both = "Player,Character,XP\nsam,Ada Quill,1\nlee,Ada Quill,2"
    assert count(both) == {ada.pk: 1, other.pk: 2}


def test_players_of_one_name_are_told_apart_by_their_characters(campaign, count, ada, wen):
    campaign.members.filter(user__in=[ada.owner, wen.owner]).update(name="Alex")
    assert "could be Alex [kit] or Alex [sam]" in count("Player\nAlex")[2]
    assert count("Player,Character\nAlex,Wen Tallow") == {wen.pk: 3}


def test_an_accent_counts_only_between_two_who_differ_by_it(campaign, count):
    ines = CharacterFactory(campaign=campaign, name="Inès")
    assert count("Character\nines") == count("Character\nInès", "cp1252") == {ines.pk: 3}
    plain = CharacterFactory(campaign=campaign, name="Ines")
    assert count("Character\nines") == {plain.pk: 3}


def test_a_name_listed_twice_is_awarded_once_if_its_xp_agrees(count, ada):
    assert count("Character,Player,XP\nAda Quill,,3\n,sam,") == {ada.pk: 3}
    assert count("Character,XP\nAda Quill,3\nAda Quill,4") == {
        2: "Ada Quill has 3 XP here, but 4 in row 3.",
        3: "Ada Quill has 4 XP here, but 3 in row 2.",
    }


def test_each_kind_of_doubt_names_its_cause(campaign, count, ada, wen):
    MemberFactory(campaign=campaign, name="Newcomer")
    old = CharacterFactory(campaign=campaign, name="Old Hand")
    Character.objects.filter(pk=old.pk).update(state=State.RETIRED)
    assert count(
        "Character,Player,XP\nOld Hand\n,Newcomer\nAda Quill,kit\nsam\n,Ada Quill\n,,4"
    ) == {
        2: "“Old Hand” is retired, archived or not yet accepted.",
        3: "Newcomer has no active character.",
        4: "Ada Quill (sam) is not played by kit.",
        5: "“sam” is a player, but stands under Character.",
        6: "“Ada Quill” is a character, but stands under Player.",
        7: "There is no name in this row.",
    }

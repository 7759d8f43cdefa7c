from uuid import uuid4

import pytest

from characters.forms import fingerprint
from characters.jidian.archetypes import archetypes
from characters.models import Character, State
from tests.factories import CharacterFactory, UserFactory
from tests.visitors import Visitor, htmx_headers, ok, redirect_target, refusal, remedy

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("start", ["blank", *archetypes()])
def test_starting_leads_into_the_builder_and_twice_makes_one_character(start):
    player, data = Visitor(UserFactory()), {"start": start, "name": " Ada  Quill"}
    responses = [
        player.client.post("/characters/new/", data, headers=each)
        for each in [htmx_headers(uuid4())] * 2
    ]
    character = Character.objects.get()
    assert {redirect_target(r) for r in responses} == {f"/characters/{character.pk}/build/concept/"}
    sheet = player.sheet(character)
    assert (character.name, sheet.legal) == ("Ada Quill", True)
    assert sheet.cp.left == (50 if start == "blank" else 0)


def test_a_name_that_is_too_long_is_kept_in_its_box():
    data = {"start": "blank", "name": "x" * 81}
    page = Visitor(UserFactory()).client.post("/characters/new/", data).text
    assert "at most 80 characters" in page
    assert "x" * 81 in page


def test_the_sheet_is_titled_with_the_name_and_explains_its_numbers():
    takes = ["Smarts 3", "Fast Talk 2", "Voice"]
    character = CharacterFactory(name="Ada Quill", takes=takes)
    page = Visitor(character.owner).get(character).text
    assert "<title>Ada Quill" in page
    assert "Fast Talk 6 = Smarts 3 + level 2 + Voice 1" in page


def test_someone_elses_character_is_not_found_even_by_a_superuser():
    character = CharacterFactory()
    for user in (UserFactory(), UserFactory(is_superuser=True)):
        assert Visitor(user).get(character).status_code == 404


def test_finishing_warns_of_the_cp_that_would_be_lost():
    character = CharacterFactory()
    player = Visitor(character.owner)
    asked = player.post(character, "finish/")
    assert "50 CP are unspent" in refusal(asked)
    ok(player.post(character, "finish/", **remedy(asked)))
    loaded = player.load(character)
    assert (loaded.character.state_in_words, loaded.sheet.xp.unspent) == ("Finished", 0)


def test_a_finish_can_be_taken_back_until_xp_follows():
    fresh, played = CharacterFactory(finished=True), CharacterFactory(xp=3)
    ok(Visitor(fresh.owner).post(fresh, "reopen/"))
    Visitor(fresh.owner).take(fresh, "Scrapper")
    assert "no longer" in refusal(Visitor(played.owner).post(played, "reopen/"))


def test_a_copy_is_a_draft_of_the_choices_made_at_creation():
    original = CharacterFactory(name="Ada", takes=["Contacts: A clerk"], xp=10)
    player, key = Visitor(original.owner), uuid4()
    player.take(original, "Dodge")
    for _ in range(2):
        ok(player.post(original, "copy/", once=key))
    copy = Character.objects.exclude(pk=original.pk).get()
    assert (copy.name, copy.state) == ("Ada (copy)", State.DRAFT)
    assert (player.level(copy, "Contacts: A clerk"), player.level(copy, "Dodge")) == (1, 0)
    assert player.level(original, "Dodge") == 1


def test_an_archived_character_is_kept_unchanged_until_brought_back():
    character = CharacterFactory()
    player = Visitor(character.owner)
    ok(player.post(character, "archive/"))
    assert "Bring back" in player.client.get("/characters/").text
    assert "archived" in refusal(player.tap(character, "Dodge"))
    ok(player.post(character, "bring-back/"))
    player.take(character, "Dodge")
    assert player.level(character, "Dodge") == 1


def write(player, character, part, text, over=""):
    return player.post(character, "story/", part=part, text=text, based_on=fingerprint(over))


def test_the_second_tab_is_told_and_can_then_keep_its_text():
    character = CharacterFactory()
    player = Visitor(character.owner)
    ok(write(player, character, "background", "From the first tab"))
    told = refusal(write(player, character, "background", "From the second"))
    assert "It now reads: From the first tab" in told
    ok(write(player, character, "background", "From the second", over="From the first tab"))
    assert player.load(character).character.background == "From the second"


def test_writing_one_text_never_undoes_another_change():
    character = CharacterFactory()
    player = Visitor(character.owner)
    ok(write(player, character, "background", "A knife"))
    player.take(character, "Dodge")
    ok(write(player, character, "notes", "Line one\r\nLine two"))
    stored = player.load(character).character
    assert (stored.background, stored.notes) == ("A knife", "Line one\nLine two")


@pytest.mark.parametrize(
    ("part", "text", "cause"),
    [
        ("name", " ", "A name is needed"),
        ("background", "x" * 20_001, "at most 20000"),
        ("handedness", "both", "Handedness"),
        ("state", "approved", "valid choice"),
    ],
    ids=["no name", "too long", "no such hand", "not a text"],
)
def test_a_bad_text_names_its_cause(part, text, cause):
    character = CharacterFactory()
    assert cause in refusal(write(Visitor(character.owner), character, part, text))

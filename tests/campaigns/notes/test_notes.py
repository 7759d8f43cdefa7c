import re
from datetime import date

import pytest

from campaigns.notes.forms import MOST_LINKS, merge_lines
from campaigns.notes.records import add_notes, delete_remarks_on, note_links
from characters import limits
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal, words


@pytest.fixture
def colleague(campaign):
    return Visitor(MemberFactory(campaign=campaign, staff=True).user)


@pytest.fixture
def ada(campaign):
    return CharacterFactory(campaign=campaign, name="Ada Quill")


def write(staff, campaign, title="Operation Lantern", text="A crate", **links):
    assert staff.post(campaign, "notes/new/", title=title, text=text, **links).status_code < 400
    return campaign.staff_notes.filter(title=title).first()


def form_of(response):
    """What the page would send if it were saved as it stands."""
    form = response.context["form"]
    return {name: form[name].value() or [] for name in form.fields}


def test_a_note_shows_on_the_pages_that_it_links_to(campaign, spinner, ada):
    npc, other = (CharacterFactory(campaign=campaign, owner=None) for _ in range(2))
    game, later = (campaign.games.create(day=date(2026, month, 7)) for month in (3, 4))
    note = write(
        spinner, campaign, text="**One** crate", characters=[ada.pk, npc.pk], games=game.pk
    )
    assert "<strong>One</strong>" in spinner.get(note).text
    pages = [(ada, "staff/"), (npc, "staff/"), (game, ""), (other, "staff/"), (later, "")]
    shown = ["Operation Lantern" in spinner.read(*page) for page in pages]
    assert shown == [True, True, True, False, False]


def test_a_note_on_their_own_character_is_kept_from_staff(campaign, spinner, colleague, ada):
    own = CharacterFactory(campaign=campaign, owner=colleague.user)
    seen = colleague.get(ada, "staff/").context["revision"]
    note = write(spinner, campaign, characters=[ada.pk, own.pk])
    assert [colleague.get(note, path).status_code for path in ("", "edit/")] == [404, 404]
    assert colleague.poll(ada, "staff/", seen).status_code == 204
    ok(colleague.post(note, "delete/", shown=note.changed_at.isoformat()))
    assert "no longer yours" in words(colleague.post(note, "edit/", title="Mine"))
    assert campaign.staff_notes.get().title == "Operation Lantern"
    assert "wrote a note" in spinner.read(campaign, "team/log/")
    assert "wrote a note" not in colleague.read(campaign, "team/log/")


def test_an_open_staff_page_follows_its_notes(campaign, spinner, colleague, ada):
    seen = colleague.get(ada, "staff/").context["revision"]
    write(spinner, campaign, characters=ada.pk)
    assert "Operation Lantern" in colleague.poll(ada, "staff/", seen).text


def test_only_other_peoples_characters_in_the_campaign_can_be_linked(campaign, spinner):
    own = CharacterFactory(campaign=campaign, owner=spinner.user)
    for character in (own, CharacterFactory(campaign=CampaignFactory())):
        assert write(spinner, campaign, characters=character.pk) is None
        offered = spinner.read(campaign, "notes/find/", characters=character.pk, find="Character")
        assert character.name not in offered


def test_the_finder_forgives_a_slip_and_keeps_what_is_ticked(campaign, spinner, ada):
    CharacterFactory(campaign=campaign, name="Wen Tallow")
    game = campaign.games.create(day=date(2026, 3, 7))

    def rows(**query):
        html = spinner.get(campaign, "notes/find/", **query).text
        return [(name, bool(on)) for on, name in re.findall("( checked)?> <span>(.+) <small", html)]

    assert rows(find="talow", characters=ada.pk) == [("Ada Quill", True), ("Wen Tallow", False)]
    assert rows(find=ada.owner.username) == [("Ada Quill", False)]
    assert rows(find="march") == [(str(game), False)]


def test_two_staff_who_edit_at_once_lose_nothing(campaign, spinner, colleague, ada):
    npc = CharacterFactory(campaign=campaign, owner=None)
    note = write(spinner, campaign, text="One\nTwo")
    first, second = (form_of(each.get(note, "edit/")) for each in (spinner, colleague))
    theirs = {"title": "Lamp", "text": "Zero\nOne\nTwo", "characters": ada.pk}
    ok(spinner.post(note, "edit/", **first | theirs))
    mine = {"text": "One\nTwo\nThree", "characters": npc.pk}
    too_long = colleague.post(note, "edit/", **second | {"text": "x" * (limits.LONG_TEXT + 1)})
    assert "x" * limits.LONG_TEXT in too_long.text
    clash = colleague.post(note, "edit/", **form_of(too_long) | mine)
    assert "Their title is “Lamp”" in words(clash)
    assert campaign.staff_notes.get().text == "Zero\nOne\nTwo"
    ok(colleague.post(note, "edit/", **form_of(clash)))
    assert campaign.staff_notes.get().text == "Zero\nOne\nTwo\nThree"
    assert set(note.characters.all()) == {ada, npc}


def test_both_wordings_of_one_line_are_kept():
    assert merge_lines("A\nred\nZ", "A\nblue\nZ") == "A\nred\nblue\nZ"


def test_deleting_and_editing_at_once_lose_nothing(campaign, spinner, colleague):
    note = write(spinner, campaign)
    sent = form_of(colleague.get(note, "edit/"))
    ok(spinner.post(note, "edit/", **sent | {"text": "More"}))
    assert "changed" in refusal(colleague.post(note, "delete/", shown=note.changed_at.isoformat()))
    shown = campaign.staff_notes.get().changed_at.isoformat()
    ok(spinner.post(note, "delete/", shown=shown))
    gone = colleague.post(note, "edit/", **sent | {"text": "An hour's work"})
    assert f'action="{campaign.get_absolute_url()}notes/new/"' in gone.text
    ok(colleague.post(campaign, "notes/new/", **form_of(gone)))
    assert campaign.staff_notes.get().text == "An hour's work"


def test_a_note_needs_words_and_has_a_limit_of_links(campaign, spinner):
    assert "a title or some text" in words(spinner.post(campaign, "notes/new/", title=" "))
    days = (date(2000 + n, 1, 1) for n in range(MOST_LINKS + 1))
    games = [campaign.games.create(day=day).pk for day in days]
    assert "this has 41" in words(spinner.post(campaign, "notes/new/", title="All", games=games))
    assert not campaign.staff_notes.exists()


def test_a_character_that_has_left_keeps_its_link_through_an_edit(campaign, spinner, ada):
    note = write(spinner, campaign, characters=ada.pk)
    ok(Visitor(ada.owner).post(ada, "campaign/leave/"))
    ok(spinner.post(note, "edit/", **form_of(spinner.get(note, "edit/")) | {"text": "Gone"}))
    assert "Ada Quill (has left) Gone" in spinner.read(note)


def test_a_note_on_both_sheets_of_a_rebuild_shows_once(campaign, spinner, ada):
    rebuild = CharacterFactory(campaign=campaign, name="New Ada")
    note = write(spinner, campaign, characters=[ada.pk, rebuild.pk])
    note_links(campaign, ada).update(character=rebuild)
    assert spinner.read(note).count("New Ada") == spinner.read(campaign, "notes/").count("Ada") == 1


def test_remarks_go_with_their_characters_but_plot_stays(campaign, spinner, ada):
    other = CharacterFactory(campaign=campaign)
    add_notes(campaign, [(ada, "Hers"), (other, "His")], by=None)
    write(spinner, campaign, text="Plot", characters=ada.pk)
    write(spinner, campaign, title="", text="Shared", characters=[ada.pk, other.pk])
    delete_remarks_on(campaign.characters.filter(pk=ada.pk))
    assert sorted(note.text for note in campaign.staff_notes.all()) == ["His", "Plot", "Shared"]

"""What the rest of a campaign does with its staff notes."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, QuerySet

from campaigns.models import Campaign, StaffNote
from campaigns.models.notes import NoteLink
from characters.models import Character


def add_notes(
    campaign: Campaign, texts: Iterable[tuple[Character, str]], *, by: User | None
) -> None:
    """Store each text as a note on its character."""
    links = [
        NoteLink(note=StaffNote(campaign=campaign, author=by, text=text), character=character)
        for character, text in texts
    ]
    StaffNote.objects.bulk_create(link.note for link in links)
    NoteLink.objects.bulk_create(links)


def note_links(campaign: Campaign, character: Character) -> QuerySet[NoteLink]:
    """Return the rows that tie notes to the character. `update(character=...)` moves them."""
    return NoteLink.objects.filter(note__campaign=campaign, character=character)


def delete_remarks_on(characters: QuerySet[Character]) -> None:
    """Delete the untitled notes that would be about nothing once these characters are gone."""
    theirs = NoteLink.objects.filter(character__in=characters).values("note")
    shared = NoteLink.objects.filter(note__in=theirs).exclude(character__in=characters)
    remarks = StaffNote.objects.filter(pk__in=theirs, title="", games=None)
    remarks.exclude(pk__in=shared.values("note")).delete()


def note_tables(campaign: Campaign) -> dict[str, QuerySet[Any, Any]]:
    """Return every note and its links, for the campaign's records."""
    on_games = StaffNote.games.through.objects.filter(staffnote__campaign=campaign)
    return {
        "staff_notes": campaign.staff_notes.values(
            "id", "title", "text", "made_at", "changed_at", by=F("author__username")
        ),
        "staff_notes_on_characters": NoteLink.objects.filter(note__campaign=campaign).values(
            "note", character_name=F("character__name")
        ),
        "staff_notes_on_games": on_games.values(note=F("staffnote"), day=F("gamenight__day")),
    }

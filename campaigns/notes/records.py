"""What the rest of a campaign does with its staff notes."""

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User
from django.db.models import F, QuerySet

from campaigns.models import Campaign, StaffNote
from characters.models import Character


def add_notes(
    campaign: Campaign, texts: Iterable[tuple[Character, str]], *, by: User | None
) -> None:
    """Store each text as a note on its character."""
    StaffNote.objects.bulk_create(
        StaffNote(pk=uuid4(), campaign=campaign, character=character, author=by, text=text)
        for character, text in texts
    )


def note_links(campaign: Campaign, character: Character) -> QuerySet[Any]:
    """Return the rows that tie notes to the character. `update(character=...)` moves them."""
    return campaign.staff_notes.filter(character=character)


def note_rows(campaign: Campaign) -> QuerySet[Any, Any]:
    return campaign.staff_notes.values(
        "text", "made_at", character_name=F("character__name"), by=F("author__username")
    )

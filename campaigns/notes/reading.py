"""Who may read which notes. Every page that shows one asks here, and so does the search."""

from uuid import UUID

from django.db.models import Count, F, Max, OuterRef, QuerySet, Subquery
from django.db.models.lookups import Exact

from campaigns.models import Member, StaffNote
from campaigns.models.notes import NoteLink
from characters.forms import fingerprint

MOST_ON_OTHER_PAGES = 10


def notes_shown_to(
    member: Member, *, character: UUID | None = None, game: UUID | None = None
) -> QuerySet[StaffNote]:
    """List plot notes and then untitled remarks, each with the latest first.

    Staff are not shown a note that links to a character of their own, whatever else it links to.
    """
    notes = member.campaign.staff_notes.order_by(Exact(F("title"), ""), "-changed_at", "pk")
    if not member.is_staff:
        return notes.none()
    if character:
        notes = notes.filter(pk__in=NoteLink.objects.filter(character=character).values("note"))
    if game:
        notes = notes.filter(games=game)
    own = NoteLink.objects.filter(character__owner=member.user_id)
    return notes.exclude(pk__in=own.values("note"))


def with_authors(member: Member, notes: QuerySet[StaffNote]) -> QuerySet[StaffNote]:
    """Give each an `author_name`, which is None if its author is no longer a member."""
    author = member.campaign.members.filter(user=OuterRef("author"))
    return notes.annotate(author_name=Subquery(author.values("name")))


def revision_of_notes(notes: QuerySet[StaffNote]) -> str:
    """A character's own revision would also move with notes that are kept from this reader."""
    return fingerprint(repr(notes.aggregate(Count("pk"), Max("changed_at"))))

from difflib import SequenceMatcher
from typing import Any

from django import forms

from campaigns.models import Member, StaffNote
from campaigns.notes.linking import linkable_characters
from characters import limits
from characters.forms import FormattedField, LineField, OverwritingForm

LINK_FIELDS = ("characters", "games")
MOST_LINKS = 40
GONE = "One that you ticked is no longer in the campaign, and has been left off. Save again."


class QuickNoteForm(forms.Form):
    text = FormattedField(label="Note", max_length=limits.LONG_TEXT)


class NoteForm(OverwritingForm):
    """After a clash it holds both writers' work, so that saving again loses none of either."""

    CHANGED_ELSEWHERE = (
        "Someone else changed this note while you had it open, so nothing is saved yet. "
        "It now holds their lines and links as well as yours. Look it over, and save again."
    )

    title = LineField(max_length=limits.NAME, required=False)
    text = FormattedField(label="Note", max_length=limits.LONG_TEXT, required=False)

    def __init__(self, data: Any, *, member: Member, note: StaffNote | None) -> None:
        super().__init__(data, stored=contents_of(note) if note else None)
        self.member, self.note = member, note
        choices = (linkable_characters(member, note).only("owner"), member.campaign.games.all())
        for name, rows in zip(LINK_FIELDS, choices, strict=True):
            self.fields[name] = forms.ModelMultipleChoiceField(
                rows, required=False, error_messages={"invalid_choice": GONE}
            )

    @property
    def ticked(self) -> set[str]:
        return {pk for name in LINK_FIELDS for pk in self[name].value() or ()}

    def changes_what_is_stored(self) -> bool:
        sent = self.cleaned_data | {
            name: sorted(str(row.pk) for row in self.cleaned_data[name]) for name in LINK_FIELDS
        }
        return any(sent[name] != value for name, value in self.stored.items())

    def clean(self) -> None:
        if self.errors:
            return
        if not (self.cleaned_data["title"] or self.cleaned_data["text"]):
            raise forms.ValidationError("Give the note a title or some text.")
        if len(self.ticked) > MOST_LINKS:
            message = f"A note can have {MOST_LINKS} links, and this has {len(self.ticked)}."
            raise forms.ValidationError(message)
        try:
            super().clean()
        except forms.ValidationError:
            self._take_in_what_is_stored()
            raise

    def _take_in_what_is_stored(self) -> None:
        data: Any = self.data
        theirs, mine = self.stored, self.cleaned_data
        data["title"] = mine["title"] or theirs["title"]
        data["text"] = merge_lines(theirs["text"], mine["text"])
        for name in LINK_FIELDS:
            data.setlist(name, [*{*theirs[name], *data.getlist(name)}])
        if theirs["title"] not in ("", data["title"]):
            self.add_error("title", f"Their title is “{theirs['title']}”.")

    def save(self) -> StaffNote:
        note = self.note or StaffNote(campaign=self.member.campaign)
        note.title, note.text = self.cleaned_data["title"], self.cleaned_data["text"]
        note.author = self.member.user
        note.save()
        note.characters.set(self.cleaned_data["characters"])
        note.games.set(self.cleaned_data["games"])
        return note


def contents_of(note: StaffNote) -> dict[str, Any]:
    return {
        "title": note.title,
        "text": note.text,
        "characters": sorted(set(map(str, note.links.values_list("character", flat=True)))),
        "games": sorted(map(str, note.games.values_list("pk", flat=True))),
    }


def merge_lines(theirs: str, mine: str) -> str:
    """Return every line of both texts, in order. Those that they share come once."""
    first, second = theirs.splitlines(), mine.splitlines()
    merged = []
    for change, start, end, my_start, my_end in SequenceMatcher(None, first, second).get_opcodes():
        merged += first[start:end]
        if change != "equal":
            merged += second[my_start:my_end]
    return "\n".join(merged)

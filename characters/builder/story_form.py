"""Writing a character's name and story, one text at a time."""

from typing import Any

from django import forms

from characters import limits
from characters.forms import FormattedField, LineField, OverwritingForm, fingerprint
from characters.loading import LoadedCharacter
from characters.models import Character
from characters.saving import save_character
from characters.story import STORY_COLUMNS

STORY_LABELS = {
    "name": "Name",
    "concept": "Concept",
    "handedness": "Handedness",
    "background": "Background",
    "notes": "Notes",
}
STORY_HINTS = {
    "concept": "Who they are, in one line.",
    "background": "Where they come from, and what brought them here.",
}


class StoryForm(OverwritingForm):
    """Saves one text at a time, and only over the version that the writer started from."""

    CHANGED_ELSEWHERE = (
        "This was changed somewhere else while you were writing, so yours isn't saved yet. "
        "It now reads:"
    )

    part = forms.ChoiceField(choices=[(name, name) for name in STORY_COLUMNS])

    def __init__(self, data: Any, *, loaded: LoadedCharacter) -> None:
        super().__init__(data)
        self.loaded = loaded
        if (part := data.get("part")) in STORY_COLUMNS:
            self.fields["text"] = _text_field(part)
            self.stored = {"text": getattr(loaded.character, part)}

    @property
    def version(self) -> str:
        return fingerprint(self.stored["text"])

    def clean(self) -> None:
        if not self.errors:
            super().clean()

    def save(self) -> LoadedCharacter:
        return save_character(self.loaded, **{self.cleaned_data["part"]: self.cleaned_data["text"]})


def _text_field(part: str) -> forms.Field:
    column: Any = Character._meta.get_field(part)
    label, required = STORY_LABELS[part], not column.blank
    if column.choices:
        return forms.ChoiceField(label=label, required=required, choices=column.choices)
    kind = FormattedField if column.max_length == limits.LONG_TEXT else LineField
    needed = {"required": "A name is needed, so the old one stays."}
    return kind(label=label, required=required, max_length=column.max_length, error_messages=needed)


def story_parts(character: Character) -> list[dict[str, Any]]:
    """A box for each text, each with the version that it starts from."""
    parts = []
    for part in STORY_LABELS:
        text = getattr(character, part)
        form = forms.Form(initial={"text": text}, auto_id=f"{part}-%s")
        form.fields["text"] = field = _text_field(part)
        field.help_text = f"{STORY_HINTS.get(part, '')} {field.help_text}".strip()
        parts.append({"name": part, "field": form["text"], "based_on": fingerprint(text)})
    return parts

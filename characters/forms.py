"""Forms that are the same in every game."""

import hashlib
from datetime import date
from typing import Any, ClassVar
from uuid import UUID, uuid4, uuid5

from django import forms
from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.timezone import localdate

from characters import limits
from characters.loading import Loaded
from characters.models import Character
from characters.saving import save
from characters.story import STORY_FIELDS
from rulesapp.builds import Entry
from rulesapp.names import tidy

STORY_LABELS = {
    "name": "Name",
    "concept": "Concept",
    "handedness": "Handedness",
    "background": "Background",
    "gear": "Gear",
    "notes": "Notes",
}
STORY_HINTS = {
    "concept": "Who they are, in one line.",
    "background": "Where they come from, and what brought them here.",
    "gear": "What they carry, a line for each thing.",
}


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class ProseField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 1, 1))]


class OnceForm(forms.Form):
    """Carries a key that tells a second sending from a second request."""

    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, label="The page's one-time key")

    def new_id(self, user: User, *salt: object) -> UUID:
        """An id for what the form creates, which no other user can arrive at."""
        return uuid5(self.cleaned_data["key"], str((user.pk, *salt)))


class OverwritingForm(forms.Form):
    """Never saves over someone else's change without saying so first."""

    WHAT: ClassVar[str]

    based_on = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, stored: dict[str, Any]) -> None:
        self._stored, self._version = stored, fingerprint(repr(stored))
        super().__init__(data, initial=stored | {"based_on": self._version})

    def clean(self) -> None:
        data = self.cleaned_data
        is_as_stored = all(data.get(name) == value for name, value in self._stored.items())
        if data.get("based_on") != self._version and not is_as_stored:
            self.data = {**{name: self.data[name] for name in self.data}, "based_on": self._version}
            raise forms.ValidationError(
                f"Someone else changed {self.WHAT} while you had them open. "
                "Send yours again to put them in their place, or reload to see theirs.",
                code="changed-elsewhere",
            )


class AwardForm(OnceForm):
    amount = forms.IntegerField(label="XP", min_value=1, max_value=limits.LARGEST_AWARD)
    dated = DayField(label="Date", initial=localdate)
    reason = LineField(label="Reason", max_length=limits.REASON)

    def award_id(self, user: User, *recipients: UUID) -> UUID:
        """The same key with other contents is a new award, made after Back, and not a repeat."""
        data = self.cleaned_data
        return self.new_id(user, data["amount"], data["dated"], data["reason"], sorted(recipients))


class FinishForm(forms.Form):
    losing = forms.IntegerField(required=False)


class ReasonForm(forms.Form):
    reason = LineField(label="Reason", max_length=limits.REASON)


class CommentForm(forms.Form):
    text = ProseField(label="Comment", max_length=limits.COMMENT)
    entry = forms.UUIDField(required=False)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def item_version(entry: Entry) -> str:
    return fingerprint(repr((entry.key, entry.detail, entry.level, entry.picks, entry.note)))


class StoryForm(forms.Form):
    """Saves one text at a time, and only over the version that the writer started from."""

    part = forms.ChoiceField(choices=[(name, name) for name in STORY_FIELDS])
    based_on = forms.CharField(required=False)

    def __init__(self, data: Any, *, loaded: Loaded) -> None:
        super().__init__(data)
        self.loaded = loaded
        if (part := data.get("part")) in STORY_FIELDS:
            self.fields["text"] = _text_field(part)

    @property
    def stored(self) -> str:
        return str(getattr(self.loaded.character, self.cleaned_data["part"]))

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or data["text"] == self.stored:
            return
        if data["based_on"] != fingerprint(self.stored):
            raise forms.ValidationError(
                "This was changed somewhere else while you were writing, so yours isn't saved yet.",
                code="changed-elsewhere",
            )

    def save(self) -> Loaded:
        return save(self.loaded, **{self.cleaned_data["part"]: self.cleaned_data["text"]})


def _text_field(part: str) -> forms.Field:
    column: Any = Character._meta.get_field(part)
    label, required = STORY_LABELS[part], not column.blank
    if column.choices:
        return forms.ChoiceField(label=label, required=required, choices=column.choices)
    kind = ProseField if column.max_length == limits.LONG_TEXT else LineField
    return kind(label=label, required=required, max_length=column.max_length)


def story_parts(character: Character) -> list[dict[str, Any]]:
    """A box for each text, each with the version that it starts from."""
    parts = []
    for part in STORY_LABELS:
        text = getattr(character, part)
        form = forms.Form(initial={"text": text}, auto_id=f"{part}-%s")
        form.fields["text"] = field = _text_field(part)
        field.help_text = STORY_HINTS.get(part, "")
        if isinstance(field, ProseField):
            # A browser would cut a long paste short in silence. The server says so instead.
            del field.widget.attrs["maxlength"]
        parts.append({"name": part, "field": form["text"], "based_on": fingerprint(text)})
    return parts

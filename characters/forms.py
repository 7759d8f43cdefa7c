"""Forms that are the same in every game."""

import hashlib
import json
from collections.abc import Mapping
from copy import copy
from datetime import date
from typing import Any, ClassVar

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timezone import localdate

from characters import limits
from rulesapp.engine.builds import Entry
from rulesapp.text.names import tidy_line, without_controls


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy_line(super().to_python(value) or "")


class ProseField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def to_python(self, value: Any) -> str:
        return without_controls(super().to_python(value) or "").replace("\r\n", "\n").strip()

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """A browser would silently cut a pasted text at `maxlength`, so the server refuses it."""
        attrs = super().widget_attrs(widget)
        attrs.pop("maxlength", None)
        return attrs


class FormattedField(ProseField):
    """A long text that pages show through the `formatted` filter."""

    def __init__(self, **options: Any) -> None:
        hint = "You can use **bold**, *italics* and lists."
        options["help_text"] = f"{options.get('help_text', '')} {hint}".strip()
        super().__init__(**options)


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 1, 1))]


class OverwritingForm(forms.Form):
    """A form that never saves over someone else's change without saying so first."""

    WHAT: ClassVar[str] = ""
    CHANGED_ELSEWHERE: ClassVar[str] = (
        "Someone else changed {what} while you had them open. "
        "Send yours again to put them in their place, or reload to see theirs."
    )

    based_on = forms.CharField(widget=forms.HiddenInput, required=False)

    remedy: tuple[str, dict[str, str]] | None = None

    def __init__(
        self, data: Any, *, stored: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        """`stored` is what saving would overwrite. A ModelForm takes it from its instance."""
        super().__init__(data, initial=dict(stored or {}), **options)
        self.stored: Mapping[str, Any] = self.initial
        self.fields["based_on"].initial = lambda: self.version

    @property
    def version(self) -> str:
        return fingerprint(json.dumps(self.stored, sort_keys=True, default=str))

    def changes_what_is_stored(self) -> bool:
        return any(self.cleaned_data.get(name) != value for name, value in self.stored.items())

    def clean(self) -> None:
        if self.data.get("based_on") != self.version and self.changes_what_is_stored():
            # The sender has now been told, so the form that is drawn again may overwrite.
            self.data = copy(self.data)
            self.data["based_on"] = self.version  # type: ignore[index]
            self.remedy = ("Keep mine", {"based_on": self.version})
            message = self.CHANGED_ELSEWHERE.format(what=self.WHAT)
            raise forms.ValidationError(message, code="changed-elsewhere")
        super().clean()


class AwardForm(forms.Form):
    amount = forms.IntegerField(label="XP", min_value=1, max_value=limits.LARGEST_AWARD)
    dated = DayField(
        label="Date",
        initial=localdate,
        validators=[
            MaxValueValidator(localdate, "That day is still to come. Choose today or earlier.")
        ],
    )
    reason = LineField(label="Reason", max_length=limits.REASON)


class ReasonForm(forms.Form):
    reason = LineField(label="Reason", max_length=limits.REASON)


class CommentForm(forms.Form):
    text = ProseField(label="Comment", max_length=limits.COMMENT)
    entry = forms.UUIDField(required=False)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def new_based_on(part: str, text: str) -> SafeString:
    """Tell an `_autosave_box.html` that its next save starts from this text."""
    field = '<input id="based-on-{}" name="based_on" type="hidden" value="{}" hx-swap-oob="true">'
    return format_html(field, part, fingerprint(text))


def item_version(entry: Entry) -> str:
    """Staff send this back with a decision, so that it applies only to the item that they saw."""
    return fingerprint(repr((entry.key, entry.detail, entry.level, entry.picks, entry.note)))

"""Forms that are the same in every game."""

import hashlib
from datetime import date
from typing import Any, ClassVar

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.timezone import localdate

from characters import limits
from rulesapp.builds import Entry
from rulesapp.names import tidy, without_controls


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class ProseField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def to_python(self, value: Any) -> str:
        return without_controls(super().to_python(value) or "").replace("\r\n", "\n").strip()


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 1, 1))]


class OverwritingForm(forms.Form):
    """Never saves over someone else's change without saying so first."""

    WHAT: ClassVar[str]

    based_on = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, stored: dict[str, Any], **options: Any) -> None:
        self._stored, self.version = stored, fingerprint(repr(stored))
        super().__init__(data, initial=stored | {"based_on": self.version}, **options)

    def clean(self) -> None:
        data = self.cleaned_data
        is_as_stored = all(data.get(name) == value for name, value in self._stored.items())
        if data.get("based_on") != self.version and not is_as_stored:
            self.data = {**{name: self.data[name] for name in self.data}, "based_on": self.version}
            raise forms.ValidationError(
                f"Someone else changed {self.WHAT} while you had them open. "
                "Send yours again to put them in their place, or reload to see theirs.",
                code="changed-elsewhere",
            )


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

from django import forms

from characters import limits
from characters.forms import LineField, OnceForm, ProseField

APPROVE, DECLINE, COMMENT = "approve", "decline", "comment"


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(name, name) for name in (APPROVE, DECLINE, COMMENT)])
    version = forms.CharField(label="The version shown")
    text = ProseField(label="Comment", required=False, max_length=limits.COMMENT)
    level = forms.IntegerField(required=False)


class NoteForm(OnceForm):
    text = ProseField(label="Note", max_length=limits.LONG_TEXT)


class OpeningPoolForm(forms.Form):
    amount = forms.IntegerField(
        label="Already earned", min_value=0, max_value=limits.LARGEST_OPENING_POOL
    )
    reason = LineField(label="Reason", max_length=limits.REASON, required=False)

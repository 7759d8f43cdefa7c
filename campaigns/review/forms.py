from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaigns.review.decisions import Remark, sheet_on_approval
from characters import limits
from characters.confirming import ConfirmingForm, Consequence, xp_lost_to_the_cap
from characters.forms import LineField, ProseField
from characters.http import cleaned_or_refused
from characters.loading import LoadedCharacter

APPROVE, DECLINE, COMMENT = "approve", "decline", "comment"


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(name, name) for name in (APPROVE, DECLINE, COMMENT)])
    version = forms.CharField(label="The version shown")
    text = ProseField(label="Comment", required=False, max_length=limits.COMMENT)


class CharacterVerdictForm(ConfirmingForm, VerdictForm):
    def __init__(self, data: Any, *, loaded: LoadedCharacter) -> None:
        super().__init__(data)
        self.loaded = loaded

    def consequences(self) -> Iterator[Consequence]:
        if self.cleaned_data["verdict"] == APPROVE:
            after = sheet_on_approval(self.loaded, self.cleaned_data["version"])
            yield from xp_lost_to_the_cap(self.loaded.sheet, after)


class RemarkForm(forms.Form):
    """The boxes beside one item. Its id is their prefix, so that any button can send them all."""

    text = ProseField(label="Comment", required=False, max_length=limits.COMMENT)
    level = forms.IntegerField(label="Worth", required=False)


class ShownItemsForm(forms.Form):
    """The page sends each item that it showed, as "id:version"."""

    shown = forms.Field(label="The items shown", required=False, widget=forms.MultipleHiddenInput)

    def clean_shown(self) -> dict[UUID, str]:
        pairs = (item.partition(":") for item in self.cleaned_data["shown"] or ())
        return {forms.UUIDField().clean(entry_id): version for entry_id, _, version in pairs}


def read_remark(entry_id: UUID, version: str, data: QueryDict) -> Remark:
    return Remark(version, **cleaned_or_refused(RemarkForm(data, prefix=str(entry_id))))


def read_remarks(data: QueryDict) -> dict[UUID, Remark]:
    shown = cleaned_or_refused(ShownItemsForm(data))["shown"]
    return {entry_id: read_remark(entry_id, version, data) for entry_id, version in shown.items()}


class OpeningPoolForm(forms.Form):
    amount = forms.IntegerField(
        label="Already earned", min_value=0, max_value=limits.LARGEST_OPENING_POOL
    )
    reason = LineField(label="Reason", max_length=limits.REASON, required=False)

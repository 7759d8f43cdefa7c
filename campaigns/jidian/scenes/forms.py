from typing import Any

from django import forms

from campaigns.models import Campaign
from characters import limits
from characters.forms import LineField


class SceneNameForm(forms.Form):
    name = LineField(label="Name", max_length=limits.NAME)


class CastForm(forms.Form):
    def __init__(self, data: Any, *, campaign: Campaign, required: bool = True) -> None:
        super().__init__(data)
        gone = "One of these is no longer in the campaign. Reload the page."
        self.fields["cast"] = forms.ModelMultipleChoiceField(
            campaign.characters,
            label="Characters",
            required=required,
            error_messages={"required": "Tick at least one.", "invalid_choice": gone},
        )


class RefreshForm(forms.Form):
    # If this is left out, everyone is refreshed.
    character = forms.UUIDField(label="Character", required=False)

"""A campaign's name and description."""

from typing import Any
from uuid import uuid4

from campaigns.models import Campaign
from characters import limits
from characters.forms import LineField, OverwritingForm, ProseField


class SettingsForm(OverwritingForm):
    WHAT = "these settings"

    name = LineField(label="Name", max_length=limits.NAME)
    description = ProseField(
        label="For the campaign's page",
        help_text="When and where you play, and whatever else your players should know.",
        max_length=limits.LONG_TEXT,
        required=False,
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data, stored={"name": campaign.name, "description": campaign.description})
        self.campaign = campaign

    def save(self) -> None:
        campaign, ruleset = self.campaign, self.campaign.ruleset
        campaign.description = self.cleaned_data["description"]
        campaign.save(update_fields=["description"])
        if ruleset.name != self.cleaned_data["name"]:
            # Sheets show the name, and follow the version.
            ruleset.name, ruleset.version = self.cleaned_data["name"], uuid4()
            ruleset.save(update_fields=["name", "version"])

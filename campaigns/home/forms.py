"""A campaign's name, description and time zone."""

from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings

from campaigns.models import Campaign
from characters import limits
from characters.forms import FormattedField, LineField, OverwritingForm
from rulesapp.time_zones import zone_choices, zone_label


class SettingsForm(OverwritingForm):
    WHAT = "these settings"

    name = LineField(label="Name", max_length=limits.NAME)
    description = FormattedField(
        label="For the campaign's page",
        help_text="When and where you play, and whatever else your players should know.",
        max_length=limits.LONG_TEXT,
        required=False,
    )
    time_zone = forms.ChoiceField(
        label="Time zone",
        help_text="Where you play. It decides which game is tonight's, and the date of everything.",
        required=False,
    )

    def __init__(self, data: Any, *, campaign: Campaign, browser_zone: str) -> None:
        zone = campaign.ruleset.time_zone
        stored = {"name": campaign.name, "description": campaign.description, "time_zone": zone}
        super().__init__(data, stored=stored)
        self.campaign = campaign
        self.likely_zone = browser_zone or settings.TIME_ZONE
        self.zones = zone_choices(self.likely_zone, zone or settings.TIME_ZONE)
        unconfirmed = [("", f"Not yet chosen: {zone_label(settings.TIME_ZONE)}, as the site")]
        field = self.fields["time_zone"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = self.zones if zone else unconfirmed + self.zones

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.campaign.ruleset.time_zone)

    def save(self) -> None:
        campaign, ruleset = self.campaign, self.campaign.ruleset
        campaign.description = self.cleaned_data["description"]
        campaign.save(update_fields=["description"])
        ruleset.set_time_zone(self.cleaned_data["time_zone"])
        if ruleset.name != self.cleaned_data["name"]:
            # Open sheets show the name, and a new version makes them refresh.
            ruleset.name, ruleset.version = self.cleaned_data["name"], uuid4()
            ruleset.save(update_fields=["name", "version"])

"""A campaign's name and house rules. The fields come from the engine's own list of them."""

import re
from typing import Any
from uuid import uuid4

import pydantic
from django import forms

from campaigns.models import Campaign
from characters import limits
from characters.forms import LineField, ProseField, fingerprint
from rulesapp.rulebooks import rulebook_for


class PricesField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        parts = re.findall(r"[^\s,;/，、]+", super().clean(value))
        message = "Write a whole number for each level, such as 1, 2, 3, 4, 5."
        number = forms.IntegerField(error_messages={"invalid": message})
        return tuple(number.clean(part) or 0 for part in parts)


class SettingsForm(forms.Form):
    name = LineField(label="Name", max_length=limits.NAME)
    description = ProseField(
        label="For the campaign's page",
        help_text="When and where you play, and whatever else your players should know.",
        max_length=limits.LONG_TEXT,
        required=False,
    )
    based_on = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        rules = rulebook_for(campaign.ruleset).rules.model_dump()
        stored = {"name": campaign.name, "description": campaign.description, **rules}
        self.stored_version = fingerprint(repr(stored))
        super().__init__(data, initial=stored | {"based_on": self.stored_version})
        self.campaign = campaign
        self.known = campaign.engine.house_rules
        for key, rule in self.known.model_fields.items():
            field = (PricesField if isinstance(rule.default, tuple) else forms.IntegerField)()
            whose = (
                "The book says"
                if key in self.known.FROM_THE_BOOK
                else "A house rule: the default is"
            )
            field.label = rule.title
            field.help_text = f"{rule.description} {whose} {field.prepare_value(rule.default)}."
            self.fields[key] = field

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.known.model_fields]

    def clean(self) -> None:
        data = self.cleaned_data
        try:
            self.rules = self.known(**{k: data[k] for k in self.known.model_fields if k in data})
        except pydantic.ValidationError as error:
            for key, fault in {str(e["loc"][0]): e for e in reversed(error.errors())}.items():
                self.add_error(key, _in_plain_words(fault))
        for key, message in ({} if self.errors else self.rules.mismatches()).items():
            self.add_error(key, message)
        if data.get("based_on") != self.stored_version:
            self.data = {**{k: self.data[k] for k in self.data}, "based_on": self.stored_version}
            raise forms.ValidationError(
                "Someone else changed these settings while you had them open. "
                "Save again to put yours in their place, or reload to see theirs.",
                code="changed-elsewhere",
            )

    def save(self) -> None:
        campaign, ruleset = self.campaign, self.campaign.ruleset
        campaign.description = self.cleaned_data["description"]
        campaign.save(update_fields=["description"])
        ruleset.name = self.cleaned_data["name"]
        ruleset.house_rules = self.rules.model_dump(mode="json", exclude_defaults=True)
        ruleset.version = uuid4()
        ruleset.save()


def _in_plain_words(fault: Any) -> str:
    bounds = fault.get("ctx", {})
    return {
        "too_short": f"Give at least {bounds.get('min_length')} prices, one for each level.",
        "too_long": f"Give at most {bounds.get('max_length')} prices, one for each level.",
        "greater_than_equal": f"The least is {bounds.get('ge')}.",
        "less_than_equal": f"The most is {bounds.get('le')}.",
    }.get(fault["type"], str(fault["msg"]))

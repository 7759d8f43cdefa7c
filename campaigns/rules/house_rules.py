"""The form for a campaign's house rules. Its fields come from the engine's own list of them."""

import re
from typing import Any

import pydantic
from django import forms

from campaigns.models import Campaign
from campaigns.rules.preview import Proposal
from characters.forms import OverwritingForm
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.json_errors import cause_of
from rulesapp.text.phrasing import in_words

# Besides lists, this reads "3 to 18", "3-18" and "200%".
BETWEEN_NUMBERS = re.compile(r"(?:[\s,;/，、%]|\bto\b|(?<=\d)[-–](?=\d))+")
CAUSES = {
    "too_short": "Give at least {min_length} numbers.",
    "too_long": "Give at most {max_length} numbers.",
    "greater_than_equal": "The least is {ge}.",
    "less_than_equal": "The most is {le}.",
}


class NumbersField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return in_words(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        parts = filter(None, BETWEEN_NUMBERS.split(super().clean(value)))
        message = "Write whole numbers with commas between them, such as 1, 2, 3."
        number = forms.IntegerField(error_messages={"invalid": message})
        return tuple(number.clean(part) or 0 for part in parts)


class HouseRulesForm(OverwritingForm):
    WHAT = "the house rules"

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data, stored=rulebook_for(campaign.ruleset).rules.model_dump())
        self.rules_model = campaign.engine.house_rules
        for key, rule in self.rules_model.model_fields.items():
            field, default = _field_for_default(rule.default), in_words(rule.default)
            from_the_book = key in self.rules_model.FROM_THE_BOOK
            whose = "The book says" if from_the_book else "A house rule: the default is"
            field.label, field.help_text = rule.title, f"{rule.description} {whose} {default}."
            self.fields[key] = field

    def clean(self) -> None:
        data = self.cleaned_data
        try:
            self.rules = self.rules_model(
                **{k: data[k] for k in self.rules_model.model_fields if k in data}
            )
        except pydantic.ValidationError as error:
            for key, fault in {str(e["loc"][0]): e for e in reversed(error.errors())}.items():
                self.add_error(key, cause_of(fault, CAUSES))
        for key, message in ({} if self.errors else self.rules.mismatches()).items():
            self.add_error(key, message)
        super().clean()

    @property
    def proposal(self) -> Proposal:
        return Proposal(house_rules=self.rules)


def _field_for_default(default: object) -> forms.Field:
    if isinstance(default, bool):
        return forms.BooleanField(required=False)
    return NumbersField() if isinstance(default, tuple) else forms.IntegerField()

from typing import Any, cast

from django import forms

from campaigns.models import Member
from campaigns.percentile import unseen
from characters.models import Character
from characters.percentile.loading import book_of
from characters.percentile.play.forms import DifficultyField


class UnseenForm(forms.Form):
    skill = forms.ChoiceField(label="Skill")
    difficulty = DifficultyField()
    characters: "forms.ModelMultipleChoiceField[Character]" = forms.ModelMultipleChoiceField(
        label="For whom",
        queryset=None,
        error_messages={
            "required": "Tick at least one character.",
            "invalid_choice": "A ticked character is no longer in play here. Check the list.",
        },
    )

    def __init__(self, data: Any, *, member: Member) -> None:
        super().__init__(data)
        skills = unseen.unseen_skills(book_of(member.campaign.ruleset))
        cast("forms.ChoiceField", self.fields["skill"]).choices = [(s.key, s.name) for s in skills]
        characters = cast("forms.ModelMultipleChoiceField[Character]", self.fields["characters"])
        characters.queryset = unseen.rollable_characters(member)

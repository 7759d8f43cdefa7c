from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.utils.timezone import localdate

from campaigns.models.memorial import LONGEST_EPITAPH, Ending, Fate
from campaigns.slips.players import players_characters
from characters.forms import DayField, OverwritingForm, ProseField
from characters.loading import Access

TOLD = ("fate", "day", "epitaph", "shown")


class EndingForm(OverwritingForm):
    WHAT = "the memorial's words"

    fate = forms.ChoiceField(
        label="What happened", choices=Fate.choices, widget=forms.RadioSelect, required=False
    )
    day = DayField(
        label="Date",
        required=False,
        validators=[
            MaxValueValidator(localdate, "That day is still to come. Choose today or earlier.")
        ],
    )
    epitaph = ProseField(label="Epitaph", max_length=LONGEST_EPITAPH, required=False)
    shown = forms.BooleanField(
        label="Show it on the memorial",
        help_text="Every member can then read the name, the date and the epitaph.",
        required=False,
    )

    def __init__(self, data: Any, *, viewer: Access, ending: Ending | None) -> None:
        super().__init__(data, stored={name: getattr(ending, name) for name in TOLD if ending})
        self.fields["fate"].initial, self.fields["day"].initial = Fate.RETIRED, localdate()
        character = viewer.character
        # The end of an NPC may be part of a plot.
        self.fields["shown"].initial = players_characters(character.ruleset.campaign).contains(
            character
        )
        if ending and ending.by_staff and not viewer.as_staff:
            self.fields["fate"].disabled = self.fields["day"].disabled = True

    def clean_fate(self) -> str:
        return str(self.cleaned_data["fate"] or self["fate"].initial)

    def clean_day(self) -> object:
        return self.cleaned_data["day"] or self["day"].initial

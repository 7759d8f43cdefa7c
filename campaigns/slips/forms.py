from collections.abc import Container, Sequence
from typing import Any, cast
from uuid import UUID

from django import forms

from campaigns.models import Campaign
from campaigns.models.slips import Slip
from characters import limits
from characters.forms import LineField
from characters.games import character_games
from characters.lifecycle.starting import BLANK, StartingPoint
from characters.paper.typesetting import Size
from rulesapp.engine.problems import Refused
from rulesapp.rulebooks import rulebook_for

MOST_COPIES = 10


class PrintForm(forms.Form):
    NEW, ALL = "new", "all"
    # A list of several pages has a button for each of these, which stands in for the ticks.
    whom = forms.ChoiceField(choices=[(NEW, NEW), (ALL, ALL)], required=False)
    characters = forms.TypedMultipleChoiceField(
        coerce=UUID,
        required=False,
        error_messages={
            "invalid_choice": "One of them has just been claimed or has left. Reload the page.",
        },
    )
    size = forms.ChoiceField(label="Paper", choices=Size.choices)

    def __init__(self, *args: Any, slips: Sequence[Slip], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._ids = [slip.character_id for slip in slips]
        cast("forms.ChoiceField", self.fields["characters"]).choices = [
            (pk, "") for pk in self._ids
        ]

    def chosen_ids(self, *, printed: Container[UUID]) -> list[UUID]:
        """Refuse if that is nobody."""
        whom = self.cleaned_data["whom"]
        group = [pk for pk in self._ids if whom == self.ALL or pk not in printed]
        if chosen := (group if whom else self.cleaned_data["characters"]):
            return list(chosen)
        gone = "Those have just been printed or claimed. Reload the page."
        raise Refused("invalid", gone if whom else "Tick at least one.")


class VoidForm(forms.Form):
    character = forms.TypedChoiceField(
        label="Whose slip",
        coerce=UUID,
        error_messages={
            "required": "Choose one.",
            "invalid_choice": "It has just been claimed. Take it back on its staff page.",
        },
    )

    def __init__(self, data: Any, *, slips: Sequence[Slip]) -> None:
        super().__init__(data)
        choices = [("", "Choose…"), *((slip.character_id, _label_of(slip)) for slip in slips)]
        cast("forms.ChoiceField", self.fields["character"]).choices = choices


def _label_of(slip: Slip) -> str:
    return ": ".join(filter(None, [slip.player_name, slip.character.name]))


class PlayerForm(forms.Form):
    player_name = LineField(label="Player's name, if known", max_length=limits.NAME, required=False)


class ReadyMadesForm(forms.Form):
    starts = forms.MultipleChoiceField(
        label="Which",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )
    copies = forms.IntegerField(
        label="Copies of each", min_value=1, max_value=MOST_COPIES, initial=1
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        starts = character_games()[campaign.ruleset.game].starting_points
        self.offered = [s for s in starts(rulebook_for(campaign.ruleset)) if s.key != BLANK]
        choices = [(start.key, start.name) for start in self.offered]
        cast("forms.ChoiceField", self.fields["starts"]).choices = choices

    def chosen_starts(self) -> list[StartingPoint]:
        """List each as many times as it is wanted."""
        data = self.cleaned_data
        return [s for s in self.offered if s.key in data["starts"] for _ in range(data["copies"])]

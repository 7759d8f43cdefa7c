from typing import Any

from django import forms

from campaigns.models.nights import GameNight


class AnswerForm(forms.Form):
    # This is the date that the page showed.
    day = forms.DateField()
    coming = forms.BooleanField(required=False)
    character = forms.UUIDField(required=False)

    def __init__(self, data: Any, *, game: GameNight) -> None:
        super().__init__(data)
        self.game = game

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["day"] != self.game.day:
            message = "This game has moved to another date. Reload the page, and answer again."
            raise forms.ValidationError(message, code="moved")

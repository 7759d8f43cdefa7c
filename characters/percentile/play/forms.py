"""What can be sent from the play screen."""

from django import forms

from characters.forms import LineField
from characters.percentile.rolling import roll_dice
from characters.percentile.typed_dice import RollsField
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play.attempts import Attempt, prepare_attempt
from rulesapp.percentile.play.checks import FIRST_DAY, LAST_DAY
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.terms import Difficulty

DICE = ("first", "second", "third")


class DifficultyField(forms.TypedChoiceField):
    def __init__(self) -> None:
        choices = [(each.value, each.label) for each in Difficulty]
        super().__init__(label="Difficulty", choices=choices, coerce=Difficulty)


class DayForm(forms.Form):
    shown = forms.IntegerField(label="The day that was shown")
    to = forms.IntegerField(label="Day", min_value=FIRST_DAY, max_value=LAST_DAY)


class CheckForm(forms.Form):
    skill = LineField(label="Skill")
    weapon = LineField(label="Weapon", required=False)
    is_other_weapon = forms.BooleanField(required=False)
    way = LineField(label="Way", required=False)
    difficulty = DifficultyField()
    ease = forms.IntegerField(label="Easy task", required=False)
    zero_g = forms.BooleanField(required=False)
    chance = forms.IntegerField(label="The chance that was shown")
    roll_here = forms.BooleanField(required=False)
    first = RollsField(label="Your D100")
    second = RollsField(label="Second D100")
    third = RollsField(label="D3")

    def dice_to_record(self, attempt: Attempt) -> list[int]:
        """Rolling here goes on from the dice that were typed, and never replaces them."""
        typed = [face for name in DICE for face in self.cleaned_data[name]]
        if not self.cleaned_data["roll_here"]:
            return typed
        if not attempt.next_die(typed):
            message = "You have typed dice of your own. Record them, or clear the box."
            raise Refused("two-rolls", message)
        return attempt.roll_remaining_dice(roll_dice, after=typed)

    def attempt_as_shown(self, sheet: Sheet) -> Attempt:
        """Refuse the check if its chance is not the one that the player saw."""
        data = self.cleaned_data
        if data["is_other_weapon"] and not data["weapon"]:
            raise Refused("detail-missing", "Say which weapon it is.")
        line = sheet.line(sheet.book.catalogue.ref(data["skill"], data["weapon"]))
        found = prepare_attempt(
            sheet,
            line.ref,
            data["difficulty"],
            way=data["way"] or None,
            ease=data["ease"] or 0,
            zero_g=data["zero_g"],
        )
        if found.chance != data["chance"]:
            message = (
                f"{line.name} has a chance of {found.chance}%, not the {data['chance']}% shown, "
                "so nothing was recorded. Pick it from your skills again."
            )
            raise Refused("chance-changed", message)
        return found

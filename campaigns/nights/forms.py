"""Scheduling a game, checking in, and typing its XP."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.models import User
from django.utils.text import capfirst

from campaigns.awards.giving import Shares
from campaigns.cast import CastLine
from campaigns.long_work import BatchForm
from campaigns.models import Award, Campaign
from campaigns.models.nights import LONGEST_CODE, GameNight
from campaigns.nights import awarding
from characters import limits
from characters.confirming import Consequence
from characters.forms import DayField, FormattedField, LineField, OverwritingForm

BONUS_PREFIX = "bonus-"


class GameNightForm(OverwritingForm, forms.ModelForm):  # type: ignore[type-arg]
    """Make, validate and save it with the campaign locked."""

    WHAT = "this game's details"

    day = DayField(label="Date")
    starts = forms.TimeField(
        label="Time (optional)",
        required=False,
        widget=forms.TimeInput(attrs={"type": "time"}, format="%H:%M"),
    )
    title = LineField(label="Title (optional)", required=False, max_length=limits.NAME)
    place = LineField(label="Place (optional)", required=False, max_length=limits.DETAIL)
    notes = FormattedField(
        label="Notes (optional)",
        help_text="Players see all of this on the campaign's page.",
        required=False,
        max_length=limits.NOTE,
    )

    class Meta:
        model = GameNight
        fields = ["day", "starts", "title", "place", "notes"]

    def __init__(self, data: Any, *, campaign: Campaign, game: GameNight | None = None) -> None:
        # Validation writes to the instance, and the page's heading must show the stored game.
        super().__init__(data, instance=copy(game) if game else GameNight(campaign=campaign))
        if game is None:
            self.stored = {}

    def clean(self) -> None:
        if self.errors:
            return
        games = self.instance.campaign.games.exclude(pk=self.instance.pk)
        if other := games.filter(day=self.cleaned_data["day"]).first():
            remedy = "Put that one back on" if other.cancelled else "Change that one"
            kind = "a cancelled game" if other.cancelled else "a game"
            message = f"There is already {kind} on that date. {remedy}, or choose another date."
            self.add_error("day", forms.ValidationError(message, code="date-taken"))
        elif self.cleaned_data["day"] != self.instance.day and self.instance.is_awarded:
            message = "Its award has the old date. Reverse that first, and award it again after."
            self.add_error("day", forms.ValidationError(message, code="awarded"))
        else:
            super().clean()


class CodeForm(forms.Form):
    code = forms.CharField(label="The paper's code", required=False, max_length=LONGEST_CODE)

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        return code.upper()[:LONGEST_CODE]  # A letter's capital may be two letters.


class CheckInForm(CodeForm):
    character = forms.UUIDField(label="Character")
    present = forms.BooleanField(required=False)


class GameXpForm(forms.Form):
    """The same XP for everyone who came, and a bonus for each."""

    attendance = forms.IntegerField(min_value=0, max_value=limits.LARGEST_AWARD)

    def __init__(self, data: Any, *, present: Sequence[CastLine], unit: str, initial: Any) -> None:
        super().__init__(data, initial=initial)
        self.unit = unit
        self.fields["attendance"].label = f"{capfirst(unit)} for attending"
        self.lines = {f"{BONUS_PREFIX}{line.id}": line for line in present}
        if self.is_bound:
            # Someone checked in since the page was drawn was never previewed, and waits their turn.
            self.lines = {name: line for name, line in self.lines.items() if name in data}
        for name, line in self.lines.items():
            self.fields[name] = forms.IntegerField(
                label=line.name,
                required=False,
                min_value=0,
                max_value=limits.LARGEST_AWARD,
                widget=forms.NumberInput(attrs={"placeholder": "+0", "inputmode": "numeric"}),
            )

    def clean(self) -> None:
        if any(name.startswith(BONUS_PREFIX) and name not in self.lines for name in self.data):
            message = "Someone on the list is no longer checked in, or has left play. Look again."
            raise forms.ValidationError(message, code="changed")
        if not self.errors and max(self.amounts.values(), default=0) > limits.LARGEST_AWARD:
            message = f"An award is at most {limits.LARGEST_AWARD:,} {self.unit}, with its bonus."
            raise forms.ValidationError(message, code="too-large")

    @property
    def amounts(self) -> dict[UUID, int]:
        data = self.cleaned_data
        return {
            line.id: data["attendance"] + (data[name] or 0) for name, line in self.lines.items()
        }


class GameAwardForm(BatchForm):
    """The preview that ends every way of awarding a game's XP. It is valid once confirmed."""

    again = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    plan: awarding.Plan

    def __init__(
        self, data: Any, *, game: GameNight, amounts: Mapping[UUID, int], by: User
    ) -> None:
        super().__init__(data)
        self.game, self.amounts, self.by = game, amounts, by
        self._offered = Shares(game.campaign, amounts, by=by)
        # The page that led here may have sent a confirmation of its own.
        self.is_confirming = "confirmed" in data and "previewed" in data

    def clean_confirmed(self) -> str:
        return self.cleaned_data["confirmed"] if self.is_confirming else ""

    def clean_again(self) -> list[UUID]:
        ticked = set(self.cleaned_data["again"] or ())
        return [pk for pk in self.amounts if str(pk) in ticked]

    def consequences(self) -> Iterator[Consequence]:
        again = self.cleaned_data["again"]
        self.plan = awarding.plan_award(self.game, self._offered, again=again, locking=self.locking)
        # A confirmation that would pay nobody needs no second look.
        if self.plan.shares or not self.is_confirming:
            yield self.plan.consequence

    def save(self, *, reason: str = "") -> Award | None:
        return awarding.pay_plan(self.game, self.plan, by=self.by, reason=reason)

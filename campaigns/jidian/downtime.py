"""Ji Dian Station's downtime: staff roll for an action, and read the sheet beside it."""

from collections.abc import Iterator
from functools import cached_property
from secrets import choice
from typing import Any

from django import forms

from campaigns.downtime import results
from campaigns.downtime.actions import ActionForm
from campaigns.downtime.games import DowntimeGame
from characters.jidian.loading import LoadedCharacter
from rulesapp.engine.totals import Term
from rulesapp.jidian.catalogue.effects import HIGHEST_DIFFICULTY, LARGEST_BONUS
from rulesapp.jidian.play.challenges import EVERY_ROLL, resolve_roll
from rulesapp.jidian.play.rolls import Roll, Rolls
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import ATTRIBUTES
from rulesapp.jidian.wording import entry_title
from rulesapp.text.phrasing import with_minus_sign, with_sign


class RollForm(results.RollForm):
    """Secret hitches count, since only staff see the roll. Wounds do not: a downtime is long."""

    template_name = "campaigns/jidian/downtime_roll.html"

    def __init__(self, data: Any, *, asked: str = "", **options: Any) -> None:
        super().__init__(data, **options)
        self.roll = self._rolls.get(data.get("skill", "") if data else asked)
        self.fields["skill"] = forms.ChoiceField(
            label="Roll a skill or attribute",
            choices=self._choices(),
            initial=asked,
            error_messages={"invalid_choice": "The character can't roll that."},
        )
        if self.roll is None:
            return
        self.fields["difficulty"] = forms.IntegerField(
            label="Difficulty",
            min_value=0,
            max_value=HIGHEST_DIFFICULTY,
            initial=self.roll.difficulty,
        )
        self.fields["modifier"] = forms.IntegerField(
            label="Modifier",
            min_value=-LARGEST_BONUS,
            max_value=LARGEST_BONUS,
            required=False,
        )
        self.fields["offers"] = forms.TypedMultipleChoiceField(
            label="If it applies",
            choices=[
                (number, f"{with_sign(offer.amount)} {offer.when}")
                for number, offer in enumerate(self.roll.offers)
                if offer.source
            ],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean_offers(self) -> list[Term]:
        assert self.roll
        ticked = [self.roll.offers[number] for number in set(self.cleaned_data["offers"])]
        groups = [(offer.source, offer.group) for offer in ticked if offer.group]
        if clash := next(
            (source for source, group in groups if groups.count((source, group)) > 1), ""
        ):
            raise forms.ValidationError(f"Only one of those from {clash} counts.", code="group")
        return [Term(offer.source, offer.amount) for offer in ticked]

    def rolls_after(self) -> list[dict[str, Any]]:
        assert self.roll
        assert self.roll.total
        data, dice = self.cleaned_data, choice(EVERY_ROLL)
        total = self.roll.total.plus_nonzero(
            *data["offers"], Term("modifier", data["modifier"] or 0)
        )
        outcome = resolve_roll(total.value, data["difficulty"], dice)
        verdict = outcome.verdict.replace("_", " ")
        roll = {
            "words": f"{self.roll.name}: {verdict}, margin {with_sign(outcome.margin)}",
            "working": f"{total.reasons} + die {dice.action}, "
            f"against difficulty {data['difficulty']} + die {dice.difficulty}",
        }
        return [*self.action.rolls, roll]

    @cached_property
    def _rolls(self) -> dict[str, Roll]:
        rolls = Rolls(self.loaded.sheet_with_secrets)
        every = (*map(rolls.attribute, ATTRIBUTES), *(roll for _, roll in rolls.every_skill()))
        return {roll.name: roll for roll in every if roll.total}

    def _choices(self) -> list[Any]:
        groups: dict[str, list[tuple[str, str]]] = {"Trained": [], "Attributes": [], "Others": []}
        for name, roll in self._rolls.items():
            assert roll.total
            group = "Attributes" if name in ATTRIBUTES else "Trained" if roll.level else "Others"
            groups[group].append((name, f"{name} {with_minus_sign(roll.total.value)}"))
        return [("", "Choose…"), *groups.items()]


def numbers(loaded: LoadedCharacter) -> list[tuple[str, str]]:
    sheet = loaded.sheet_with_secrets
    lists = {
        "Attributes": [
            f"{name}\N{NO-BREAK SPACE}{level}" for name, level in sheet.attributes.items()
        ],
        "Skills": list(_skill_totals(sheet)),
        "Boons": [entry_title(sheet.book, held.entry) for held in sheet.boons],
        "Hitches": [entry_title(sheet.book, held.entry) for held in loaded.sheet.hitches],
        "Secret hitches, which the player doesn't know": [
            entry_title(sheet.book, entry) for entry in loaded.hidden
        ],
    }
    return [(heading, " · ".join(words)) for heading, words in lists.items() if words]


def _skill_totals(sheet: Sheet) -> Iterator[str]:
    for line in sheet.skills:
        if line.level and line.total:
            yield f"{line.name}\N{NO-BREAK SPACE}{with_minus_sign(line.total.value)}"


DOWNTIME = DowntimeGame(
    action_form=ActionForm, roll_form=RollForm, group_noun="sphere", numbers=numbers
)

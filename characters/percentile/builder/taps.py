"""What the builder's forms have in common. They know no rule: they ask the engine."""

from functools import cached_property
from typing import Any

from django import forms

from characters.builder.page import Tap
from characters.forms import LineField
from characters.lifecycle import changes
from characters.percentile.loading import LoadedCharacter
from characters.percentile.typed_dice import RollsField
from characters.saving import save_character
from rulesapp.engine.builds import Build
from rulesapp.engine.problems import Refused
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import SkillRef

HERE, TYPED = "here", "typed"


def unit_of(sheet: Sheet) -> str:
    return "a skill's own xp" if sheet.build.finished else "initial xp"


class Change(Tap):
    # What the page's prices were in.
    unit = forms.CharField(required=False)

    def __init__(self, data: Any, *, loaded: LoadedCharacter) -> None:
        super().__init__(data)
        self.loaded = loaded
        self.sheet = loaded.sheet

    def changed(self) -> Build:
        raise Refused("invalid", "This page is out of date. Reload it, and try again.")

    def outcome(self, after: Sheet) -> str:
        """What has changed, for a screen reader."""
        raise NotImplementedError

    def result(self, after: LoadedCharacter) -> str:
        return f"{self.outcome(after.sheet)}." if after.build.finished else ""

    def clean(self) -> None:
        if self.errors:
            return
        try:
            changes.require_unfrozen(self.loaded)
            if self.cleaned_data["unit"] not in ("", unit := unit_of(self.sheet)):
                raise Refused("price-changed", f"Raises now cost {unit}. Look again first.")
            self.build = self.changed()
        except Refused as refused:
            raise forms.ValidationError(str(refused), code=refused.problem.code) from refused

    def save(self) -> LoadedCharacter:
        return save_character(self.loaded, build=self.build)


class SkillChange(Change):
    skill = forms.CharField(label="Skill")
    detail = LineField(label="Name", required=False)
    # Set where the weapon or language has just been typed.
    adding = forms.BooleanField(required=False)

    @cached_property
    def line(self) -> SkillLine:
        data = self.cleaned_data
        line = self.sheet.line(SkillRef(data["skill"], data["detail"]))
        if data["adding"] and not line.ref.detail:
            raise Refused("detail-missing", "Say which weapon it is.")
        return line

    def outcome(self, after: Sheet) -> str:
        line = after.line(self.line.ref)
        return f"{line.name} {line.skill.shown(line.total.value)}"


class Rolling(Change):
    """Its dice are rolled here or typed, by the button that was tapped."""

    dice = forms.ChoiceField(label="Dice", required=False, choices=[(HERE, HERE), (TYPED, TYPED)])
    rolled = RollsField(label="Your dice")

    @property
    def rolls_here(self) -> bool:
        return bool(self.cleaned_data["dice"] == HERE)

    def typed(self) -> tuple[int, ...]:
        """A roll can't be taken back, so a tap that is at odds with the box rolls nothing."""
        rolled: tuple[int, ...] = self.cleaned_data["rolled"]
        if rolled and self.rolls_here:
            raise Refused(
                "two-rolls", "You have typed dice of your own. Use them, or clear the box."
            )
        if not rolled and self.cleaned_data["dice"] == TYPED:
            raise Refused("roll-missing", "Type what the dice showed, or have them rolled here.")
        return rolled

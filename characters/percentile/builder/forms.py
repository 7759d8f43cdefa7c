"""The form behind each of the builder's controls."""

from functools import cached_property
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.module_loading import import_string

from characters.forms import LineField
from characters.http import Remedy, first_error
from characters.percentile.builder.taps import TYPED, Change, Rolling, SkillChange
from characters.percentile.loading import LoadedCharacter
from characters.percentile.rolling import roll_dice
from rulesapp.engine.builds import Build
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play import training
from rulesapp.percentile.purchases import creation, experience, misnamed, raising
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.terms import ATTRIBUTES, TOP_LEVEL, Regime, SkillRef
from rulesapp.percentile.wording import describe_entry
from rulesapp.text.phrasing import count_in_words


def training_downtime_url(loaded: LoadedCharacter) -> str:
    """Return the page of the downtime that has a player's weeks, or "" if the sheet has them."""
    return "" if loaded.as_staff else import_string(settings.AWAITED_DOWNTIME_URL)(loaded.character)


class SetAttribute(Change):
    attribute = forms.ChoiceField(label="Attribute", choices=[(n, n) for n in ATTRIBUTES])
    # A box that saves itself goes by this name.
    text = forms.IntegerField(label="Score")

    def changed(self) -> Build:
        data = self.cleaned_data
        return creation.set_attribute(self.sheet, data["attribute"], data["text"])

    def outcome(self, after: Sheet) -> str:
        return "{attribute} {text}".format(**self.cleaned_data)


class RollAttributes(Change):
    """The one that is named, or else all that have not been rolled."""

    attribute = forms.ChoiceField(choices=[(n, n) for n in ATTRIBUTES], required=False)

    @cached_property
    def names(self) -> list[str]:
        named = self.cleaned_data["attribute"]
        return [named] if named else [n for n in ATTRIBUTES if n not in self.sheet.attribute_rolls]

    def changed(self) -> Build:
        sheet = self.sheet
        for name in self.names:
            dice = creation.attribute_dice(sheet, name)
            build = creation.roll_attribute(sheet, name, roll_dice(dice) if dice else ())
            sheet = evaluate(sheet.book, build)
        return sheet.build

    def outcome(self, after: Sheet) -> str:
        return ", ".join(f"{name} {after.attributes[name]}" for name in self.names or ATTRIBUTES)


class MakeNative(SkillChange):
    def changed(self) -> Build:
        return creation.set_native(self.sheet, self.line.ref.detail)


class MakeForeign(SkillChange):
    def changed(self) -> Build:
        return creation.set_native(self.sheet, self.line.ref.detail, native=False)


class Numbered(SkillChange):
    # How many raises the page showed, so that the request names the result that it wants.
    raises = forms.IntegerField(label="Raises so far", min_value=0)


class TakeBack(Numbered):
    def changed(self) -> Build:
        return creation.take_back(self.sheet, self.line.ref, max(1, self.cleaned_data["raises"]))


class Raise(Numbered, Rolling):
    price = forms.IntegerField(required=False)
    spare_training = forms.BooleanField(required=False)

    def changed(self) -> Build:
        data, line, dice = self.cleaned_data, self.line, self.typed()
        if data["adding"] and (line.raises or line.native):
            raise Refused("duplicate", f"The character already has {line.name}.")
        if self.rolls_here and line.next_raise.dice:
            dice = roll_dice(line.next_raise.dice)
        return raising.raise_skill(
            self.sheet,
            line.ref,
            data["raises"] + 1,
            dice,
            quoted=data["price"],
            spare_training=data["spare_training"],
        )

    def outcome(self, after: Sheet) -> str:
        if after.build.finished and after.build != self.sheet.build:
            return describe_entry(after.book, after.build.history[-1])
        return super().outcome(after)


class SetLevel(Numbered):
    """A tap on a knowledge skill's dot makes or takes back every raise up to that level."""

    level = forms.IntegerField(label="Level", min_value=0, max_value=TOP_LEVEL)
    quote = forms.CharField(required=False)

    def changed(self) -> Build:
        data, sheet, line = self.cleaned_data, self.sheet, self.line
        if not line.skill.knowledge:
            raise Refused("invalid", f"{line.name} is a percentage, and has no levels.")
        lost_a_raise = sheet.build.finished and line.raises < data["raises"]
        if lost_a_raise or data["quote"] != level_prices_as_text(sheet, line.ref):
            raise Refused("price-changed", "The price has changed. Look at it, and tap again.")
        if (fewer := line.value.value - data["level"]) > 0:
            if sheet.build.finished or fewer > line.raises:
                raise Refused("level-range", f"{line.name} can't go down to {data['level']}.")
            return creation.take_back(sheet, line.ref, line.raises - fewer + 1)
        for _ in range(-fewer):
            sheet = evaluate(sheet.book, raising.raise_skill(sheet, line.ref))
        return sheet.build


def level_prices_as_text(sheet: Sheet, ref: SkillRef) -> str:
    return ",".join(str(sheet.book.price(ref, level)) for level in range(TOP_LEVEL))


class Growth(SkillChange):
    """It adds to the history each time."""

    def outcome(self, after: Sheet) -> str:
        added = after.build.history[len(self.sheet.build.history) :]
        return ". ".join(describe_entry(after.book, each) for each in added)


class Train(Growth, Rolling):
    weeks = forms.IntegerField(label="Weeks")
    regime = forms.ChoiceField(label="How", choices=[(each.value, each.label) for each in Regime])

    def changed(self) -> Build:
        if training_downtime_url(self.loaded):
            raise Refused(
                "downtime",
                "These weeks are spent under Downtime, on the campaign's page, and the GM rolls "
                "them. You can record training here again once its results are out.",
            )
        weeks, rolls = self.cleaned_data["weeks"], self.typed()
        needed = training.training_dice(weeks)
        if self.rolls_here:
            rolls = tuple(face for dice in needed for face in roll_dice(dice))
        if len(rolls) != len(needed):
            span = "1 week takes" if weeks == 1 else f"{weeks} weeks take"
            raise Refused("roll-count", f"{span} {len(needed)} rolls, and you typed {len(rolls)}.")
        return training.record_training(
            self.sheet, self.line.ref, rolls, Regime(self.cleaned_data["regime"])
        )

    def remedies(self) -> list[Remedy]:
        if not self.has_error(NON_FIELD_ERRORS, "roll-count"):
            return []
        weeks, odd = divmod(len(self.cleaned_data["rolled"]), training.CHECKS_A_WEEK)
        label = f"Count them as {count_in_words(weeks, 'week')}"
        return [(label, {"weeks": weeks, "dice": TYPED})] if weeks and not odd else []


class Allot(Growth):
    amount = forms.IntegerField(label="Bonus xp")

    def changed(self) -> Build:
        return experience.allot_bonus_xp(self.sheet, self.line.ref, self.cleaned_data["amount"])


class Convert(Growth):
    amount = forms.IntegerField(label="Xp for the group")

    def changed(self) -> Build:
        return experience.convert_to_group(self.sheet, self.line.ref, self.cleaned_data["amount"])


class Rename(SkillChange):
    name = LineField(label="The right name", required=False)

    def changed(self) -> Build:
        return misnamed.rename_misnamed(self.sheet, self.line.ref, self.cleaned_data["name"])

    def outcome(self, after: Sheet) -> str:
        right = after.line(SkillRef(self.line.ref.key, self.cleaned_data["name"]))
        return f"{self.line.ref.detail} is now {right.ref.detail}, which has {right.xp.total} xp"


class Drop(SkillChange):
    def changed(self) -> Build:
        return misnamed.drop_misnamed(self.sheet, self.line.ref)

    def outcome(self, after: Sheet) -> str:
        return f"Dropped {self.line.name}"


FORMS: dict[str, type[Change]] = {
    "set-attribute": SetAttribute,
    "roll-attributes": RollAttributes,
    "native": MakeNative,
    "foreign": MakeForeign,
    "raise": Raise,
    "take-back": TakeBack,
    "set-level": SetLevel,
    "train": Train,
    "allot": Allot,
    "convert": Convert,
    "rename": Rename,
    "drop": Drop,
}


def form_for(data: Any, loaded: LoadedCharacter) -> Change:
    return FORMS.get(data.get("do"), Change)(data, loaded=loaded)


class ForecastForm(forms.Form):
    skill = forms.CharField(label="Skill")
    detail = forms.CharField(label="Name", required=False)
    target = forms.IntegerField(label="Target")

    def words(self, sheet: Sheet) -> str:
        """What the target would cost, or why there is no saying."""
        if not self.is_valid():
            return first_error(self) if self.data.get("target") else ""
        ref = SkillRef(self.cleaned_data["skill"], self.cleaned_data["detail"])
        try:
            forecast = raising.forecast_cost(sheet, ref, self.cleaned_data["target"])
        except Refused as refused:
            return str(refused)
        if forecast.past_training and sheet.build.finished:
            return f"{forecast}. Training xp takes it to {sheet.line(ref).training_limit}% at most."
        return f"{forecast}."

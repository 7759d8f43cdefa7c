"""The percentile game's downtime, which is its weeks of training."""

from typing import Any

from django import forms

from campaigns.downtime import actions, results
from campaigns.downtime.games import DowntimeGame
from campaigns.models.downtime import DowntimeAction
from characters import limits
from characters.forms import LineField
from characters.percentile.loading import LoadedCharacter
from characters.percentile.rolling import roll_dice
from rulesapp.engine.builds import Build
from rulesapp.engine.downtime import Means
from rulesapp.percentile.play import training
from rulesapp.percentile.sheet.sheet import Sheet, check_in_use
from rulesapp.percentile.terms import Regime, SkillRef
from rulesapp.text.phrasing import count_in_words

REGIMES = [(each.value, f"{each.label.capitalize()} ({each.difficulty.label})") for each in Regime]


class ActionForm(actions.ActionForm):
    CHOICES = ("skill", "detail", "regime")

    skill = forms.ChoiceField(label="Skill")
    detail = LineField(
        label="Which weapon or language (optional)",
        help_text="Leave it empty to train a whole group of weapons.",
        max_length=limits.SPECIALTY,
        required=False,
    )
    regime = forms.ChoiceField(label="How", choices=REGIMES, initial=Regime.CLASS.value)

    field_order = ("skill", "detail", "regime", "spent", "text")

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["text"].required = False
        self.fields["text"].label = "Anything for the GM (optional)"
        self.fields["spent"].initial = self.balance.left if self.balance else 1
        choices = [("", "Choose…"), *_skill_choices(self.loaded.sheet)]
        self.fields["skill"] = forms.ChoiceField(label="Skill", choices=choices)

    def name_and_group(self, means: Means) -> tuple[str, str]:
        sheet, data = self.loaded.sheet, self.cleaned_data
        line = sheet.line(sheet.book.catalogue.ref(data["skill"], data["detail"]))
        check_in_use(sheet, line.ref)
        return f"{line.name} {Regime(data['regime']).label}", line.skill.name


def _skill_choices(sheet: Sheet) -> list[tuple[str, str]]:
    choices = []
    for key, skill in sheet.book.catalogue.skills.items():
        if sheet.withdrawal(key):
            continue
        if skill.specifics == "languages":
            choices.append((key, skill.name))
            continue
        line = sheet.line(SkillRef(key))
        at_limit = ", at its training limit" * bool(training.plan_course(sheet, line.ref).warning)
        choices.append((key, f"{skill.name} ({line.shown}{at_limit})"))
    return choices


class RollForm(results.RollForm):
    """The dice are rolled once. The GM can still rule that the training went another way."""

    template_name = "campaigns/percentile/downtime_roll.html"

    regime = forms.ChoiceField(label="How it was trained", choices=REGIMES)

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.initial["regime"] = (self.action.rolls or [self.action.choices])[0]["regime"]

    def rolls_after(self) -> list[dict[str, Any]]:
        action, regime = self.action, Regime(self.cleaned_data["regime"])
        fresh = [face for dice in training.training_dice(action.spent) for face in roll_dice(dice)]
        faces = action.rolls[0]["dice"] if action.rolls else fresh
        course = training.plan_course(self.loaded.sheet, _trained_skill(action), regime)
        checks = count_in_words(len(faces), "check")
        roll = {
            "words": f"{training.xp_from(faces, course.chance)} xp from {checks} {regime.label}",
            "working": f"{', '.join(map(str, faces))}, against {course.chance}%."
            + (f" {course.warning.message}" if course.warning else ""),
            "dice": faces,
            "regime": regime.value,
        }
        return [roll]


def _trained_skill(action: DowntimeAction) -> SkillRef:
    return SkillRef(action.choices["skill"], action.choices["detail"])


def apply_training(sheet: Sheet, action: DowntimeAction) -> tuple[Build, str]:
    [roll], ref = action.rolls, _trained_skill(action)
    build = training.record_training(sheet, ref, roll["dice"], Regime(roll["regime"]))
    checks = count_in_words(len(roll["dice"]), "check")
    return build, f"{build.history[-1].credit} xp on {sheet.line(ref).name} from {checks}"


def numbers(loaded: LoadedCharacter) -> list[tuple[str, str]]:
    sheet = loaded.sheet
    held = [line for line in sheet.skills if line.raises or line.xp.total]
    lists = {
        "Attributes": [
            f"{name}\N{NO-BREAK SPACE}{score}" for name, score in sheet.attributes.items()
        ],
        "Skills": [f"{line.name}\N{NO-BREAK SPACE}{line.shown}" for line in held],
    }
    return [(heading, " · ".join(words)) for heading, words in lists.items() if words]


DOWNTIME = DowntimeGame(
    action_form=ActionForm,
    roll_form=RollForm,
    group_noun="skill",
    numbers=numbers,
    has_weeks=True,
    apply_rolls=apply_training,
)

"""What can be sent from the play screen."""

from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from characters.forms import LineField, OverwritingForm
from characters.jidian.play import limits
from characters.limits import REASON
from rulesapp.engine.problems import Refused
from rulesapp.jidian.play import kit, money
from rulesapp.jidian.play.challenges import Outcome, Verdict
from rulesapp.jidian.play.marks import Mark, MarkKind
from rulesapp.jidian.play.modifiers import FIGHTING
from rulesapp.jidian.play.rolls import ways_to_use
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import SkillRef


def recent_months() -> list[date]:
    """Return the first day of each, starting with this month and going back."""
    today = timezone.localdate()
    counts = (today.year * 12 + today.month - 1 - back for back in range(limits.MONTHS_BACK))
    return [date(count // 12, count % 12 + 1, 1) for count in counts]


class MarkForm(forms.Form):
    kind = forms.CharField()

    def to_mark(self, sheet: Sheet) -> Mark:
        data = self.cleaned_data
        amount, note = data.get("amount", 0), data.get("note", "")
        return Mark(MarkKind(data["kind"]), timezone.now(), amount, note)


class HarmForm(MarkForm):
    amount = forms.IntegerField(label="How many", min_value=1, max_value=limits.DAMAGE)


class MoneyForm(MarkForm):
    amount = forms.IntegerField(label="Credits", min_value=1, max_value=limits.MONEY)
    note = LineField(label="What for", max_length=REASON, required=False)


class IncomeForm(MarkForm):
    note = forms.ChoiceField(
        label="Month", choices=lambda: [(f"{month:%Y-%m}",) * 2 for month in recent_months()]
    )


class FinanceForm(MarkForm):
    """The page sends only the roll, so that the engine decides what it pays."""

    verdict = forms.ChoiceField(label="Result", choices=[(each, each) for each in Verdict])
    margin = forms.IntegerField(label="Margin", min_value=-limits.MARGIN, max_value=limits.MARGIN)

    def to_mark(self, sheet: Sheet) -> Mark:
        outcome = Outcome(Verdict(self.cleaned_data["verdict"]), self.cleaned_data["margin"])
        change = money.finance_result(outcome, sheet.stats.monthly_income.value)
        return Mark(MarkKind.LOSS if change < 0 else MarkKind.GAIN, timezone.now(), abs(change))


MARK_FORMS: dict[str, type[MarkForm]] = {
    MarkKind.WOUND: HarmForm,
    MarkKind.HEAL: HarmForm,
    MarkKind.SUBDUAL: HarmForm,
    MarkKind.RECOVER: HarmForm,
    MarkKind.STABILIZE: MarkForm,
    MarkKind.HERO_POINT: MarkForm,
    MarkKind.REFRESH: MarkForm,
    MarkKind.RECEIVE: MoneyForm,
    MarkKind.PAY: MoneyForm,
    MarkKind.INCOME: IncomeForm,
    "finance": FinanceForm,
}


def mark_form(data: QueryDict) -> MarkForm:
    if (kind := data.get("kind", "")) not in MARK_FORMS:
        raise Refused("invalid", "That is not a mark that can be made. Use one of the buttons.")
    return MARK_FORMS[kind](data)


def weapon_skills(sheet: Sheet) -> dict[str, str]:
    """Return the fighting skills' names by reference, with the trained ones first."""
    catalogue = sheet.book.catalogue
    skills = (s for s in catalogue.skills.values() if not FIGHTING.isdisjoint(s.tags))
    lines = [sheet.rolls.line(ref) for skill in skills for ref in ways_to_use(sheet, skill)]
    return {str(line.ref): line.name for line in sorted(lines, key=lambda line: not line.level)}


class ItemForm(OverwritingForm):
    WHAT = "its numbers"

    name = LineField(label="Name", max_length=kit.LONGEST_NAME)


class WeaponForm(ItemForm):
    skill = forms.Field()
    rating = forms.IntegerField(
        label="Damage number", min_value=kit.LOWEST_RATING, max_value=kit.HIGHEST_RATING
    )
    adds_might = forms.BooleanField(
        label="Add my Might to it", required=False, help_text="Yes for a blade, no for a gun."
    )

    def __init__(self, *args: Any, skills: dict[str, str], **options: Any) -> None:
        super().__init__(*args, **options)
        choices = [("", "Choose one"), *skills.items()]
        self.fields["skill"] = forms.ChoiceField(label="Skill", choices=choices)


class ArmorForm(ItemForm):
    rating = forms.IntegerField(label="Protection", min_value=0, max_value=kit.HIGHEST_RATING)
    worn = forms.BooleanField(label="Worn now", required=False, initial=True)


def item_form(
    kind: str,
    skills: dict[str, str],
    item: kit.Item | None = None,
    data: Any = None,
    **options: Any,
) -> ItemForm:
    stored = item.model_dump(mode="json", exclude={"kind"}) if item else {}
    if kind == "armor":
        return ArmorForm(data, stored=stored, **options)
    if kind != "weapon":
        raise Refused("invalid", "A kit holds only weapons and armor.")
    if isinstance(item, kit.Weapon) and str(item.skill) not in skills:
        # Its specialty came from a file, or has since left the sheet.
        name = SkillRef(item.skill.key.replace("-", " ").title(), item.skill.specialty)
        skills = {str(item.skill): str(name)} | skills
    return WeaponForm(data, stored=stored, skills=skills, **options)

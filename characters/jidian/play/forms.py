"""What can be sent from the play screen."""

from django import forms
from django.http import QueryDict
from django.utils import timezone

from characters.forms import LineField
from characters.jidian.play import limits
from characters.limits import MOST_MONEY, REASON
from characters.purse.months import month_note, recent_months
from rulesapp.engine.problems import Refused
from rulesapp.jidian.play import money
from rulesapp.jidian.play.challenges import Outcome, Verdict
from rulesapp.jidian.play.marks import Mark, MarkKind
from rulesapp.jidian.sheet.sheet import Sheet


class MarkForm(forms.Form):
    kind = forms.CharField()

    def to_mark(self, sheet: Sheet) -> Mark:
        data = self.cleaned_data
        amount, note = data.get("amount", 0), data.get("note", "")
        return Mark(MarkKind(data["kind"]), timezone.now(), amount, note)


class HarmForm(MarkForm):
    amount = forms.IntegerField(label="How many", min_value=1, max_value=limits.DAMAGE)


class MoneyForm(MarkForm):
    amount = forms.IntegerField(label="Credits", min_value=1, max_value=MOST_MONEY)
    note = LineField(label="What for", max_length=REASON, required=False)


class IncomeForm(MarkForm):
    note = forms.ChoiceField(
        label="Month", choices=lambda: [(month_note(month),) * 2 for month in recent_months()]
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

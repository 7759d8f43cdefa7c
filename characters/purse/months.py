"""The months that income is paid for."""

from datetime import date

from django.utils import timezone

from characters.models import Character
from characters.play.records import standing_marks
from rulesapp.engine.money import MoneyKind

# Outside a campaign, a player can take the income of this many months.
MONTHS_BACK = 12


def first_of_month(day: date, *, months_on: int = 0) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_on, 12)
    return date(year, month + 1, 1)


def month_note(month: date) -> str:
    return f"{month:%Y-%m}"


def recent_months() -> list[date]:
    """Return the first day of each, starting with this month and going back."""
    return [first_of_month(timezone.localdate(), months_on=-back) for back in range(MONTHS_BACK)]


def months_to_take(character: Character) -> list[date]:
    incomes = standing_marks().filter(character=character, kind=MoneyKind.INCOME)
    paid = set(incomes.values_list("note", flat=True))
    return [month for month in recent_months() if month_note(month) not in paid]

"""Wealth, Finance and haggling."""

from rulesapp.engine.money import Wealth
from rulesapp.jidian.play.challenges import Outcome, Verdict
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.sheet.stats import wealth_with_its_source

CRITICAL_FINANCE_FACTOR = 2
LEAST_CRITICAL_MONTHS = 2
MONTHS_LOST = 1
HAGGLE_PERCENT = 10


def wealth_on(sheet: Sheet) -> Wealth:
    _, wealth = wealth_with_its_source(sheet.held)
    return Wealth(wealth.starting, wealth.monthly)


def finance_result(outcome: Outcome, monthly_income: int) -> int:
    """Return what playing the markets brings in, which is negative for a loss."""
    if outcome.verdict == Verdict.CRITICAL_FAILURE:
        return -MONTHS_LOST * monthly_income
    months = outcome.successes
    if outcome.verdict == Verdict.CRITICAL_SUCCESS:
        months = max(LEAST_CRITICAL_MONTHS, CRITICAL_FINANCE_FACTOR * months)
    return months * monthly_income

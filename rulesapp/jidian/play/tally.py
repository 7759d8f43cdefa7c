"""Where a character stands after their marks, and whether another can be made."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import takewhile

from rulesapp.engine import money
from rulesapp.engine.problems import Refused
from rulesapp.jidian.play import wounds
from rulesapp.jidian.play.marks import Mark, MarkKind
from rulesapp.jidian.sheet.sheet import Sheet


@dataclass(frozen=True, eq=False)
class Tally:
    sheet: Sheet
    # These run oldest first, and leave out any that were undone.
    marks: tuple[Mark, ...] = ()

    @cached_property
    def body(self) -> wounds.Body:
        stats, vigor = self.sheet.stats, self.sheet.attributes["Vigor"]
        unhurt = wounds.Body(stats.max_hits.value, stats.max_subdual.value, vigor)
        return reduce(wounds.Body.with_mark, self.marks, unhurt)

    @cached_property
    def hero_points_spent(self) -> int:
        since_refresh = takewhile(lambda mark: mark.kind != MarkKind.REFRESH, reversed(self.marks))
        return sum(mark.kind == MarkKind.HERO_POINT for mark in since_refresh)

    @property
    def hero_points(self) -> int:
        return max(0, self.sheet.stats.hero_points.value - self.hero_points_spent)

    @cached_property
    def purse(self) -> int:
        return money.balance_after(self.marks, starting=self.sheet.stats.starting_wealth.value)

    @property
    def months_paid(self) -> set[str]:
        return {mark.note for mark in self.marks if mark.kind == MarkKind.INCOME}

    def admit(self, wanted: Mark) -> tuple[Mark, ...]:
        """Return the marks to write for this one. It is refused if it could change nothing."""
        mark = replace(wanted, amount=self._amount_to_record(wanted))
        if why_not := self._why_refused(mark):
            raise Refused("mark", why_not)
        if mark.kind in money.SIGNS and all(m.kind != MarkKind.OPENING for m in self.marks):
            return Mark(MarkKind.OPENING, mark.at, self.sheet.stats.starting_wealth.value), mark
        return (mark,)

    def _amount_to_record(self, mark: Mark) -> int:
        match mark.kind:
            case MarkKind.HEAL:
                return min(mark.amount, self.body.damage)
            case MarkKind.RECOVER:
                return min(mark.amount, self.body.subdual_damage)
            case MarkKind.INCOME:
                return self.sheet.stats.monthly_income.value
        return mark.amount

    def _why_refused(self, mark: Mark) -> str:
        body = self.body
        match mark.kind:
            case MarkKind.HEAL | MarkKind.STABILIZE if body.is_dead:
                return "The dead can't be treated. If a wound was a mistake, undo it."
            case MarkKind.HEAL if not body.damage:
                return "No Hits are lost, so there is nothing to heal."
            case MarkKind.STABILIZE if not body.dies_at:
                return "There is no bleeding to stop."
            case MarkKind.SUBDUAL if body.is_unconscious:
                return "No Subdual is left to lose. Mark any further harm as Hits."
            case MarkKind.RECOVER if not body.subdual_damage:
                return "No Subdual is lost, so there is nothing to recover."
            case MarkKind.HERO_POINT if not self.hero_points:
                return "No Hero Points are left."
            case MarkKind.REFRESH if not self.hero_points_spent:
                return "No Hero Points have been spent."
        return self._why_money_is_refused(mark)

    def _why_money_is_refused(self, mark: Mark) -> str:
        match mark.kind:
            case MarkKind.INCOME | MarkKind.GAIN | MarkKind.LOSS if not mark.amount:
                return "That comes to no money at all."
            case MarkKind.INCOME if mark.note in self.months_paid:
                return "That month's income is already in the purse."
            case MarkKind.PAY:
                return money.why_unaffordable(mark.amount, self.purse)
        return ""

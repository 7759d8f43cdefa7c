"""One skill as it stands on a sheet, and its next raise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from rulesapp.engine.problems import Problem
from rulesapp.engine.totals import Term, Total
from rulesapp.percentile.catalogue.specs import Level
from rulesapp.percentile.dice import Dice
from rulesapp.percentile.purchases import waivable
from rulesapp.percentile.rulebook import average_of
from rulesapp.percentile.sheet.origins import PricedRaise
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.tally import Record

if TYPE_CHECKING:
    from rulesapp.percentile.sheet.sheet import Sheet

TRAINING_LIMIT_TIMES = 5


@dataclass(frozen=True, slots=True)
class NextRaise:
    # Raises are counted from the skill's first, through creation and on into play.
    number: int
    price: int
    # The table gives this much without dice. In play it is only a guide.
    expected: int
    # This raise can take the skill no higher.
    ceiling: int
    # These are the band's dice. A knowledge skill has none, and nor has a skill at the top.
    increment: Dice | None = None
    # This was rolled before the raise was taken back, and will be used again.
    kept: tuple[int, ...] = ()
    # This is taken from the skill's own xp. It is empty in a draft, which pays in initial xp.
    payment: Purse = Purse()  # noqa: RUF009
    lock: Problem | None = None

    @property
    def dice(self) -> Dice | None:
        """Return what has to be rolled for the raise, if anything."""
        needs_a_roll = self.increment and self.increment.high > 1 and not self.kept
        return self.increment if needs_a_roll else None


class SkillLine:
    def __init__(self, sheet: "Sheet", record: Record) -> None:
        self._sheet, self._record = sheet, record
        self.ref = record.ref
        self.skill = sheet.book.skill(self.ref)
        self.name = sheet.book.catalogue.name(self.ref)
        self.is_weapon = sheet.book.is_weapon(self.ref)
        self.cost = sheet.book.cost(self.ref)
        self.native, self.raises, self.xp = record.native, record.raises, record.xp
        self.attribute = average_of(self.skill.attributes, sheet.attributes)

    @cached_property
    def value(self) -> Total:
        """Return the skill's own percentage or level, without its group's."""
        record, sheet = self._record, self._sheet
        base = sheet.book.base(self.ref, sheet.attributes, native=self.native)
        first = "carried over" if sheet.build.carried_over else "creation"
        total = Total.of(base).plus_nonzero(
            Term(first, record.gained_at_creation + record.offset),
            Term("play", record.gained_in_play),
        )
        top = self.skill.top + max(0, record.offset)
        # Only a base that a change of rules has lifted can take it past the top.
        return total.plus_nonzero(Term("past the top", min(0, top - total.value)))

    @property
    def shown(self) -> str:
        return self.skill.shown(self.value.value)

    @cached_property
    def total(self) -> Total:
        """A specific weapon adds its group's value to its own."""
        if not self.is_weapon:
            return self.value
        group, own = self._sheet.line(self.ref.group), Term(self.ref.detail, self.value.value)
        return Total.of(Term(group.name, group.value.value), own)

    @property
    def meaning(self) -> Level | None:
        """Return the skill's row of the language table or the zero-G table."""
        return self._sheet.book.catalogue.levels.get((self.ref.key, self.value.value))

    @property
    def bought(self) -> Sequence[PricedRaise]:
        """Return the skill's raises at creation."""
        return self._sheet.bought.get(self.ref, ())

    @property
    def training_limit(self) -> int:
        top = self.skill.top
        if self.skill.knowledge or waivable.training_limit(self.ref.key) in self._sheet.waived:
            return top
        return min(top, TRAINING_LIMIT_TIMES * self.attribute.value)

    @cached_property
    def next_raise(self) -> NextRaise:
        return self.quote()

    def quote(self, *, spare_training: bool = False) -> NextRaise:
        """`spare_training` pays without training xp, and so escapes its limit."""
        book, value, top = self._sheet.book, self.value.value, self.skill.top
        number, price = self.raises + 1, book.price(self.ref, value)
        if value >= top:
            at_top = Problem("level-range", f"{self.name} is at {self.shown}, and goes no higher.")
            return NextRaise(number, price, 0, top, lock=at_top)
        if self._sheet.build.finished:
            spared = spare_training or value >= self.training_limit
            payment = self.xp.payment(price, spare_training=spared)
            lock = self._lock_in_play(price, payment)
        else:
            payment, lock = Purse(), self._lock_in_draft(price)
        lock = self._sheet.withdrawal(self.ref.key) or lock
        ceiling = self.training_limit if payment.training else top
        dice = None if self.skill.knowledge else book.catalogue.increment(value).dice
        kept = self._sheet.tally.kept.get((self.ref, number, str(dice)), ())
        expected = min(book.expected(self.ref, value), ceiling - value)
        return NextRaise(number, price, expected, ceiling, dice, kept, payment, lock)

    def _lock_in_draft(self, price: int) -> Problem | None:
        if problem := next((each.problem for each in self.bought if each.problem), None):
            return problem
        if price <= (left := self._sheet.initial.left):
            return None
        message = f"Raising {self.name} costs {price} xp, and you have {max(0, left)} left."
        return Problem("xp-overspent", f"{message} Take back another raise first.")

    def _lock_in_play(self, price: int, payment: Purse) -> Problem | None:
        if payment.total == price:
            return None
        costs = f"Raising {self.name} costs {price} xp, and it has {payment.total}"
        if payment.total < self.xp.total:
            costs += " apart from training xp"
        if price <= self.xp.total and self.value.value >= self.training_limit:
            limit = f"Training takes {self.name} no higher than {self.training_limit}%."
            return Problem("level-range", f"{limit} {costs}.")
        ways = "Train it" if self.skill.knowledge else "Use it, train it"
        return Problem("xp-overspent", f"{costs}. {ways} or put bonus xp on it.")

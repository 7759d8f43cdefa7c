"""The CP account of creation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Problem
from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.specs import Trait
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.waivable import HITCH_CAP
from rulesapp.jidian.sheet.holdings import HeldTrait, Holdings
from rulesapp.jidian.terms import Kind

SPENDING_LABELS = {
    Kind.ATTRIBUTE: "attributes",
    Kind.BOON: "boons",
    Kind.TALENT: "talent groups",
    Kind.SKILL: "skills",
}


@dataclass(frozen=True, slots=True)
class Budget:
    starting: int
    hitches_taken: int
    hitch_cap: int
    keeps_extra_hitches: bool
    spending: Total
    cap_waived: bool = False
    # A sheet that was taken as it stood has nothing left, and owes nothing.
    is_carried_over: bool = False

    @property
    def from_hitches(self) -> int:
        return self.hitches_taken if self.cap_waived else min(self.hitch_cap, self.hitches_taken)

    @property
    def spent(self) -> int:
        return self.spending.value

    @property
    def balance(self) -> Total:
        return Total.of(
            Term("starting CP (house rule)", self.starting),
            Term("hitches", self.from_hitches),
            *(Term(term.label, -term.value) for term in self.spending.terms if term.value),
        ).plus_nonzero(Term("carried over", self.carried_over))

    @property
    def carried_over(self) -> int:
        return self.spent - self.starting - self.from_hitches if self.is_carried_over else 0

    @property
    def left(self) -> int:
        return self.starting + self.from_hitches + self.carried_over - self.spent

    @property
    def hitch_tally(self) -> str:
        if self.hitches_taken > self.hitch_cap:
            return f"{self.hitches_taken} taken, {self.from_hitches} counted"
        return f"{self.hitches_taken} of {self.hitch_cap}"

    def with_payment(self, kind: str, cp: int) -> "Budget":
        if kind == Kind.HITCH:
            return replace(self, hitches_taken=self.hitches_taken - cp)
        return replace(self, spending=Total.of(*self.spending.terms, Term(kind, cp)))

    def problems(self) -> list[Problem]:
        return [*self.overspending(), *self.hitches_past_the_cap()]

    def overspending(self, buying: str = "", price: int = 0) -> Iterator[Problem]:
        """Enforce the CP budget. `buying` names a purchase that this budget already includes."""
        if self.left >= 0:
            return
        message = f"The character is {-self.left} CP over budget. Lower or drop something."
        if buying:
            message = (
                f"{buying} needs {price} CP, and you have {self.left + price} left. "
                "Lower or drop something, or take a hitch."
            )
        yield Problem("cp-overspent", message)

    def hitches_past_the_cap(self, taking: str = "") -> Iterator[Problem]:
        """Enforce the hitch cap. `taking` names a hitch that this budget already includes."""
        if self.hitches_taken <= self.from_hitches or self.keeps_extra_hitches:
            return
        tally = f"{self.hitches_taken} CP, and only {self.hitch_cap} count"
        message = f"Hitches come to {tally}. Drop one, or keep the extra for the story."
        if taking:
            message = (
                f"{taking} would bring your hitches to {tally}. Drop one, or keep it for the story."
            )
        yield Problem("hitch-cap", message, rule=HITCH_CAP)


def cp_budget(build: Build, created: Holdings) -> Budget:
    under = build.created_under
    rules = created.book.rules if under is None else HouseRules.model_validate(under)
    paid = dict.fromkeys(Kind, 0)
    for entry in created.entries.values():
        paid[Kind(entry.kind)] += cp_price(created, entry) if entry.paid is None else entry.paid
    return Budget(
        starting=rules.starting_cp,
        hitches_taken=-paid[Kind.HITCH],
        hitch_cap=rules.hitch_cap,
        keeps_extra_hitches=any(entry.kind == Kind.EXTRA_HITCHES for entry in build.creation),
        spending=Total.of(*(Term(label, paid[kind]) for kind, label in SPENDING_LABELS.items())),
        cap_waived=under is None and HITCH_CAP in created.waived,
        is_carried_over=build.carried_over is not None,
    )


def cp_price(held: Holdings, entry: Entry) -> int:
    """Return the price at creation of all the entry's levels. A hitch's is negative."""
    book = held.book
    if entry.kind == Kind.ATTRIBUTE:
        return price_of_levels(book.rules.attribute_cp, 0, entry.level)
    if entry.kind == Kind.SKILL:
        return price_of_levels(book.rules.skill_cp, held.free_level(book.slot(entry)), entry.level)
    if entry.level == 0 or entry.kind == Kind.EXTRA_HITCHES:
        return 0
    if entry.kind == Kind.TALENT:
        return book.catalogue.talents[entry.key].cp
    this = HeldTrait(book.catalogue.trait(entry.kind, entry.key), entry)
    if entry.kind == Kind.BOON:
        return this.level_spec.cp
    return -this.level_spec.cp - sum(effect.cp for effect in this.effects(effects.SecretHitches))


def price_of_levels(prices: Sequence[int], start: int, end: int) -> int:
    return sum(prices[start : max(0, end)])


def level_for_answers(trait: Trait, answers: Sequence[str]) -> int:
    """Return the level that a boon's price questions lead to, which is at least the first."""
    cp = sum(dict(q.answers)[a] for q, a in zip(trait.price_questions, answers, strict=True))
    return max(1, sum(level.cp <= cp for level in trait.levels))

"""A wish list: purchases planned in order, priced as if the XP were there."""

from dataclasses import dataclass, replace
from math import ceil

from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.problems import Problem
from rulesapp.jidian.purchases.levelling import Levelling, xp_price
from rulesapp.jidian.purchases.shop import Offer, Shop
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Kind

MOST_WISHES = 50


@dataclass(frozen=True, slots=True)
class PlannedStep:
    wish: Entry
    price: int
    # This much XP is still to earn for the plan so far. `games` is None if games give no XP.
    short: int
    games: int | None
    problem: Problem | None


@dataclass(frozen=True, slots=True)
class Plan:
    steps: tuple[PlannedStep, ...]
    # This is the character with the whole plan carried out.
    outcome: Sheet

    @property
    def price(self) -> int:
        return sum(step.price for step in self.steps)


def plan_wishes(sheet: Sheet) -> Plan:
    steps: list[PlannedStep] = []
    funds, per_game = Levelling(sheet).funds, sheet.book.rules.attendance_xp
    history = tuple(
        replace(entry, status=Status.APPROVED) if entry.waits else entry
        for entry in sheet.build.history
    )
    outcome = evaluate(sheet.book, replace(sheet.build, history=history))
    for wish in sheet.build.wishes:
        shop = Levelling(outcome)
        if _is_fulfilled(shop, wish):
            continue
        problem = next(iter(shop.obstacles(wish)), None)
        price = 0 if problem else xp_price(outcome.held, wish)
        funds -= price
        short = max(0, -funds)
        steps.append(PlannedStep(wish, price, short, _games_needed(short, per_game), problem))
        if not problem:
            outcome = evaluate(sheet.book, outcome.build.then(wish))
    return Plan(tuple(steps), outcome)


def _games_needed(short: int, per_game: int) -> int | None:
    if per_game:
        return ceil(short / per_game)
    return None if short else 0


def _is_fulfilled(shop: Levelling, wish: Entry) -> bool:
    level = shop.sheet.held.level(shop.book.slot(wish))
    return shop.already_has(wish) or 0 < wish.level <= level


class Planning(Shop):
    """It offers what `Levelling` would offer the character once the plan was carried out."""

    unit = "XP"

    def __init__(self, sheet: Sheet) -> None:
        self.plan = plan_wishes(sheet)
        super().__init__(self.plan.outcome)
        self._present_build = replace(
            sheet.build, wishes=tuple(step.wish for step in self.plan.steps)
        )
        self._levelling = Levelling(self.plan.outcome)

    def allows_lowering(self, held: Entry) -> bool:
        return held.kind == Kind.HITCH or held in self._present_build.wishes

    def choose(self, choice: Entry, *, quoted: int | None = None) -> Build:
        return (
            self._present_build
            if self.already_has(choice)
            else super().choose(choice, quoted=quoted)
        )

    def offer(self, choice: Entry) -> Offer:
        if self._wishes_given_up(choice):
            return Offer(0)
        problems = self._levelling.obstacles(choice)
        if len(self._present_build.wishes) >= MOST_WISHES:
            problems.append(Problem("too-many", f"A wish list holds {MOST_WISHES} steps."))
        return Offer(xp_price(self.sheet.held, choice), tuple(problems))

    def _wishes_given_up(self, choice: Entry) -> list[Entry]:
        """Return the wishes that the choice cancels: for a higher level, or to lose the thing."""
        slot = self.book.slot(choice)
        wishes = (wish for wish in self._present_build.wishes if self.book.slot(wish) == slot)
        return [
            wish for wish in wishes if wish.level > choice.level or wish.level == 0 < choice.level
        ]

    def _build_with(self, choice: Entry, price: int) -> Build:
        given_up = self._wishes_given_up(choice)
        kept = tuple(wish for wish in self._present_build.wishes if wish not in given_up)
        if not given_up:
            return replace(self._present_build, wishes=(*kept, choice))
        # A wish can skip levels, so the lower one may not be on the list yet.
        rest = Planning(evaluate(self.book, replace(self._present_build, wishes=kept)))
        return rest._present_build if rest.offer(choice).problems else rest.choose(choice)

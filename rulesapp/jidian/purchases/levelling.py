"""Changes after creation. Players' purchases and staff's grants take the same path."""

from dataclasses import replace
from functools import cached_property

from rulesapp.engine.builds import Build, Entry, Source, Status
from rulesapp.engine.experience import opening_pool
from rulesapp.engine.problems import Problem
from rulesapp.jidian.purchases.approval import with_initial_status
from rulesapp.jidian.purchases.shop import (
    Offer,
    Shop,
    problems_of_change,
    rewording_collisions,
    says_the_same,
)
from rulesapp.jidian.purchases.waivable import LATE_TALENTS
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.sheet.budget import cp_price, price_of_levels
from rulesapp.jidian.sheet.holdings import HELD_KINDS, Holdings, level_spec, picked_skills
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.sheet.talents import pick_fault
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.text.names import fold_name

STEPPED = (Kind.ATTRIBUTE, Kind.SKILL)


def are_about_the_same_thing(book: Rulebook, one: Entry, other: Entry) -> bool:
    if one.kind not in HELD_KINDS or other.kind not in HELD_KINDS:
        return False
    if (one.kind, one.key) != (other.kind, other.key):
        if one.kind == other.kind and other.replaces == one.key:
            return True
        return bool(family := book.family(one)) and family == book.family(other)
    if book.family(one):
        return True
    slots = {book.slot(one), book.former_slot(one)}
    return book.slot(other) in slots or book.former_slot(other) in slots


def xp_price(held: Holdings, choice: Entry) -> int:
    book, rules = held.book, held.book.rules
    slot = book.former_slot(choice)
    if choice.kind in STEPPED:
        return price_of_levels(_xp_prices(book, choice), held.level(slot), choice.level)
    present = held.entries.get(slot)
    if choice.kind == Kind.BOON:
        traded = present or held.boon_traded_for(choice)
        cp = cp_price(held, choice) - (cp_price(held, traded) if traded else 0)
        return max(0, cp) * rules.xp_per_cp
    if choice.kind == Kind.HITCH and choice.level == 0 and present:
        return level_spec(book.catalogue.hitches[choice.key], present.level).cp * rules.xp_per_cp
    if _is_late_talent(held, choice):
        return cp_price(held, choice) * rules.xp_per_cp
    return 0


def xp_prices_up_to(held: Holdings, stepped: Entry, highest: int) -> list[int]:
    """Return the `xp_price` of each level of an attribute or a skill, from the first."""
    prices, level = _xp_prices(held.book, stepped), held.level(held.book.slot(stepped))
    return [price_of_levels(prices, level, reached) for reached in range(1, highest + 1)]


def may_add_talent(held: Holdings, key: str) -> bool:
    """By an exception, a new group can be bought. One that is held still can't be changed."""
    return LATE_TALENTS in held.waived and (Kind.TALENT, key, "") not in held.entries


def lacks_picks(held: Holdings, key: str) -> bool:
    """A talent group that was carried over without the right picks may be given them, once."""
    entry = held.entries.get((Kind.TALENT, key, ""))
    return entry is not None and _has_wrong_picks(held.book, entry)


def _has_wrong_picks(book: Rulebook, talent: Entry) -> bool:
    group = book.catalogue.talents[talent.key]
    return pick_fault(book.catalogue, group, picked_skills(talent)) is not None


def _is_late_talent(held: Holdings, choice: Entry) -> bool:
    return choice.kind == Kind.TALENT and choice.level > 0 and may_add_talent(held, choice.key)


def has_xp_price(book: Rulebook, choice: Entry) -> bool:
    return choice.kind not in STEPPED or choice.level <= len(_xp_prices(book, choice))


def _xp_prices(book: Rulebook, choice: Entry) -> tuple[int, ...]:
    return book.rules.attribute_xp if choice.kind == Kind.ATTRIBUTE else book.rules.skill_xp


class InPlay(Shop):
    """It makes the checks that hold whoever makes the change and whatever it costs."""

    unit = "XP"

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._requests, self._waiting = sheet.build.requests, sheet.build.waiting

    @cached_property
    def _possible_holdings(self) -> list[Holdings]:
        """A change must hold up whether or not the waiting requests are approved."""
        held = self.sheet.held
        return [held, held.after(self._requests)] if self._requests else [held]

    def already_has(self, choice: Entry) -> bool:
        slot = self.book.slot(choice)
        asked = (entry for entry in self._requests if self.book.slot(entry) == slot)
        return any(says_the_same(e, choice) for e in asked) or super().already_has(choice)

    def conflicts(self, choice: Entry) -> list[Problem]:
        held, is_talent = self.sheet.held, choice.kind == Kind.TALENT
        mends_picks = is_talent and choice.level == 1 and lacks_picks(held, choice.key)
        too_late = is_talent and not (mends_picks or _is_late_talent(held, choice))
        if mends_picks and _has_wrong_picks(self.book, choice):
            return list(legality.problems_with(held, choice))
        if choice.kind not in HELD_KINDS or too_late:
            name = self.book.name(choice) or "That"
            message = f"{name} can be chosen at creation only, and can't be changed afterwards."
            return [Problem("talent-after-creation", message)]
        for request in self._waiting:
            if are_about_the_same_thing(self.book, request, choice):
                message = f"A request for {self.book.name(request)} is waiting for a decision."
                return [Problem("waiting", message)]
        return [
            problem
            for held in self._possible_holdings
            for problem in _conflicts_with_held(held, choice)
        ]


def _conflicts_with_held(held: Holdings, choice: Entry) -> list[Problem]:
    if 0 <= choice.level < held.level(held.book.former_slot(choice)):
        return rewording_collisions(held, choice) or legality.new_problems(
            held, held.after([choice])
        )
    if traded := held.boon_traded_for(choice):
        held = held.after([replace(traded, level=0, was="", replaces=None)])
    return problems_of_change(held, choice)


def _is_another_choice(book: Rulebook, present: Entry, choice: Entry) -> bool:
    """A player's own words can be reworded; a specialty or a detail from a list can't."""
    if fold_name(present.detail) == fold_name(choice.detail):
        return False
    if choice.kind not in TRAIT_KINDS:
        return choice.kind == Kind.SKILL
    return bool(book.catalogue.detail_choices(book.catalogue.trait(choice.kind, choice.key)))


class Levelling(InPlay):
    """It spends ordinary XP once creation has ended, and a draft's opening pool before that."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self.pool = Pool.XP if sheet.build.finished else Pool.OPENING
        self.funds = sheet.xp.available if sheet.build.finished else sheet.xp.opening

    def allows_lowering(self, held: Entry) -> bool:
        return held.kind == Kind.HITCH

    def offer(self, choice: Entry) -> Offer:
        price = xp_price(self.sheet.held, choice)
        return Offer(price, tuple(self.obstacles(choice) or self.shortfall(choice, price)))

    def obstacles(self, choice: Entry) -> list[Problem]:
        """Return everything that stands in the way, apart from the price."""
        return (
            self._step_up_problems(choice) or self.conflicts(choice) or self._level_problems(choice)
        )

    def _step_up_problems(self, choice: Entry) -> list[Problem]:
        held, name = self.sheet.held, self.book.name
        slot = self.book.former_slot(choice)
        level = held.level(slot)
        if choice.kind == Kind.HITCH and choice.level == 0:
            message = f"The character has no {name(choice)} to buy off."
            return [] if slot in held.entries else [Problem("prerequisite", message)]
        if choice.level < level and choice.kind != Kind.TALENT:
            code = "duplicate" if choice.level > 0 else "level-range"
            return [Problem(code, f"{name(choice)} is already at {level}. XP can't lower it.")]
        if (present := held.at(slot)) and _is_another_choice(self.book, present, choice):
            message = (
                f"The character has {name(present)}, and XP can't trade it for {name(choice)}."
            )
            return [Problem("duplicate", message)]
        traded = held.boon_traded_for(choice)
        if traded and choice.level > 0 and cp_price(held, choice) <= cp_price(held, traded):
            return [Problem("exclusive", f"{name(choice)} is no step up from {name(traded)}.")]
        return []

    def _level_problems(self, choice: Entry) -> list[Problem]:
        if choice.kind not in STEPPED:
            return []
        name, level = self.book.name(choice), self.sheet.held.level(self.book.slot(choice))
        if not has_xp_price(self.book, choice):
            return [
                Problem("level-range", f"The rules give no XP price for {name} {choice.level}.")
            ]
        if choice.level > level + 1:
            return [Problem("level-range", f"{name} is at {level}, and rises a level at a time.")]
        return []

    def shortfall(self, choice: Entry, price: int) -> list[Problem]:
        if self.pool == Pool.OPENING and not opening_pool(self.sheet.build):
            return [Problem("draft", "XP can be spent once creation has ended.")]
        if price <= self.funds:
            return []
        name, reserved = self.book.name(choice), self.sheet.xp.reserved
        what = f"Buying off {name}" if choice.level == 0 else name
        what += f" {choice.level}" if choice.kind in STEPPED else ""
        aside = f", with {reserved} more reserved for requests" if reserved else ""
        message = f"{what} costs {price} XP, and there is {self.funds} to spend{aside}."
        return [Problem("xp-overspent", message)]

    def _build_with(self, choice: Entry, price: int) -> Build:
        bought = replace(self.sheet.held.with_replaces_set(choice), pool=self.pool, paid=price)
        return self.sheet.build.then(with_initial_status(self.book, bought))


class Granting(InPlay):
    """Staff give or take away for free, with a reason."""

    def offer(self, choice: Entry) -> Offer:
        if not self.sheet.build.finished:
            return Offer(0, (Problem("draft", "Staff can grant and revoke after approval."),))
        free = self.sheet.held.free_level(self.book.slot(choice))
        if free and choice.level < free:
            message = f"{self.book.name(choice)} came free at level {free}, and can't go lower."
            return Offer(0, (Problem("level-range", message),))
        return Offer(0, tuple(self.conflicts(choice)))

    def _build_with(self, choice: Entry, price: int) -> Build:
        grant = replace(choice, pool=Pool.XP, paid=0, status=Status.APPROVED, source=Source.GRANTED)
        return self.sheet.build.then(self.sheet.held.with_replaces_set(grant))

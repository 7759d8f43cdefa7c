"""Changing a draft, and ending creation."""

from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.problems import Problem, Refused
from rulesapp.jidian.carried.cheapest import cheapest_way
from rulesapp.jidian.purchases.approval import with_initial_status
from rulesapp.jidian.purchases.shop import Offer, Shop, problems_of_change
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.budget import Budget, cp_price
from rulesapp.jidian.sheet.experience import with_xp_credited
from rulesapp.jidian.sheet.holdings import HELD_KINDS, Holdings, moves_free_levels, skill_ref
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import ATTRIBUTES, Kind, Pool

STARTING_ATTRIBUTE = 2
KEEP_EXTRA_HITCHES = Entry(Kind.EXTRA_HITCHES)


def blank_build() -> Build:
    return Build(tuple(Entry(Kind.ATTRIBUTE, n, level=STARTING_ATTRIBUTE) for n in ATTRIBUTES))


class Creation(Shop):
    """It refuses a change that creates a problem or makes one worse, but never a removal."""

    unit = "CP"

    def __init__(self, sheet: Sheet, before: Budget | None = None) -> None:
        super().__init__(sheet)
        # A swap is priced and judged whole, from where the draft stood before its first half.
        self._before = before or sheet.cp
        self._closed = _why_closed(sheet.build)
        self.funds = max(0, self._before.left)

    def offer(self, choice: Entry) -> Offer:
        if self._closed:
            return Offer(0, (self._closed,))
        cp, after = self._before, self._budget_with(choice)
        price = cp.left - after.left
        if choice.level == 0 or choice == KEEP_EXTRA_HITCHES:
            return Offer(price)
        problems = problems_of_change(self.sheet.held, choice)
        name = self.book.name(choice)
        if after.hitches_taken > cp.hitches_taken:
            problems += after.hitches_past_the_cap(taking=name)
        lowers = choice.level < self.sheet.created.level(self.book.former_slot(choice))
        if price > 0 and not lowers:
            problems += after.overspending(buying=name, price=price)
        return Offer(price, tuple(problems))

    def already_has(self, choice: Entry) -> bool:
        if choice.kind == Kind.EXTRA_HITCHES:
            return self.sheet.cp.keeps_extra_hitches == bool(choice.level)
        if choice.level == 0 and self._listed_entry(choice):
            return False
        return super().already_has(choice)

    def without_family_of(self, choice: Entry) -> "Creation":
        """Take out whatever this boon or hitch would clash with, as the first half of a swap."""
        family = self.book.family(choice)
        kept = tuple(
            entry
            for entry in self.sheet.build.creation
            if not family or self.book.family(entry) != family or entry.key == choice.key
        )
        return self._with_creation(kept)

    def keeping_extra_hitches(self) -> "Creation":
        return self._with_creation(self._with_choice_listed(KEEP_EXTRA_HITCHES).creation)

    def _budget_with(self, choice: Entry) -> Budget:
        """Most choices change only their own price, so the sheet need not be evaluated again."""
        if choice.was or moves_free_levels(self.book, choice):
            return evaluate(self.book, self._build_with(choice, 0)).cp
        created = self.sheet.created
        present = created.entries.get(self.book.former_slot(choice))
        price = cp_price(created, choice) - (cp_price(created, present) if present else 0)
        return self.sheet.cp.with_payment(choice.kind, price)

    def _with_creation(self, creation: tuple[Entry, ...]) -> "Creation":
        if self._closed:
            return self
        sheet = evaluate(self.book, replace(self.sheet.build, creation=creation))
        return Creation(sheet, self._before)

    def _listed_entry(self, choice: Entry) -> Entry | None:
        """Return the draft's entry for this choice, even a declined one."""
        slots = (self.book.former_slot(choice), self.book.slot(choice))
        listed = {self.book.slot(entry): entry for entry in reversed(self.sheet.build.creation)}
        return listed.get(slots[0]) or listed.get(slots[1])

    def _with_choice_listed(self, choice: Entry) -> Build:
        old, slot = self._listed_entry(choice), self.book.slot(choice)
        kept = [
            entry
            for entry in self.sheet.build.creation
            if entry is not old and (entry.counts or self.book.slot(entry) != slot)
        ]
        if choice.level > self.sheet.created.free_level(slot):
            kept.append(
                with_initial_status(self.book, replace(choice, was="", id=old.id if old else None))
            )
        return replace(self.sheet.build, creation=tuple(kept))

    def _build_with(self, choice: Entry, price: int) -> Build:
        build = self._with_choice_listed(choice)
        after = evaluate(self.book, build)
        # A language that was all free goes quietly when a hitch rules it out.
        stranded = [
            e
            for e in _languages_now_free(self.sheet)
            if after.created.trait_forbidding(skill_ref(e))
        ]
        return replace(build, creation=tuple(e for e in build.creation if e not in stranded))


def _why_closed(build: Build) -> Problem | None:
    if build.finished:
        return Problem("finished", "Creation has ended. Changes now cost XP.")
    if any(e.kind in HELD_KINDS and e.source != Source.SECRET for e in build.standing):
        return Problem("finished", "XP has been spent on top of these choices. Undo that first.")
    return None


def _languages_now_free(sheet: Sheet) -> list[Entry]:
    """Return the bought languages that a rise in their attribute has since made free."""
    free_level, slot = sheet.created.free_level, sheet.book.slot
    return [entry for entry in sheet.build.creation if 0 < entry.level <= free_level(slot(entry))]


def finish_creation(sheet: Sheet) -> Build:
    if sheet.problems:
        raise Refused.because(sheet.problems[0])
    if sheet.build.waiting:
        name = sheet.book.name(sheet.build.waiting[0])
        raise Refused("waiting", f"{name} is still waiting for a decision.")
    return with_prices_recorded(sheet)


def with_prices_recorded(sheet: Sheet) -> Build:
    """Record the prices and the house rules, so that no later change can move them."""
    if sheet.build.finished:
        return sheet.build
    all_free = [e for e in _languages_now_free(sheet) if e.source != Source.CARRIED]
    creation = tuple(
        replace(e, pool=Pool.CP, paid=cp_price(sheet.created, e) if e.paid is None else e.paid)
        for e in sheet.build.creation
        if e not in all_free
    )
    rules = sheet.book.rules
    # What hitches gave by an exception stands, even if that is ended.
    hitch_cap = max(rules.hitch_cap, sheet.cp.from_hitches)
    under = rules.model_dump(mode="json") | {"hitch_cap": hitch_cap}
    build = replace(sheet.build, creation=creation, created_under=under)
    if sheet.xp.opening:
        return with_xp_credited(rules, build, Entry(Kind.CARRY), sheet.xp.opening)
    return build


def as_draft(book: Rulebook, build: Build) -> Build:
    """Keep only the choices of creation, to be priced and approved again under this rulebook.

    Nobody knows how a carried character began, so it gets the cheapest way to its sheet.
    """
    creation = build.creation
    if build.carried_over:
        listed = book.catalogue.by_kind
        known = (e for e in creation if e.kind not in listed or e.key in listed[e.kind])
        creation = cheapest_way(Holdings.created(book, known)).creation
    choices = (replace(e, pool="", paid=None) for e in creation if e.counts)
    return Build(tuple(with_initial_status(book, entry) for entry in choices), wishes=build.wishes)

"""What every way of changing a character has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Problem, Refused
from rulesapp.jidian.catalogue import withdrawn
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.sheet.holdings import Holdings
from rulesapp.jidian.sheet.sheet import Sheet

# These faults are in what the player has yet to type, so they are no reason to lock a control.
UNANSWERED = frozenset({"detail-missing", "specialty-missing", "talent-picks"})


@dataclass(frozen=True, slots=True)
class Offer:
    # It is negative where the character gains by the choice.
    price: int
    problems: tuple[Problem, ...] = ()

    @property
    def lock(self) -> Problem | None:
        return next((p for p in self.problems if p.code not in UNANSWERED), None)


class Shop(ABC):
    """A shop quotes a change and makes it with one price, so what is shown is what is charged.

    A choice is an entry that names the result, such as Dodge at 3, so asking twice does no harm.
    """

    unit: ClassVar[str]

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.book = sheet.book

    @abstractmethod
    def offer(self, choice: Entry) -> Offer: ...

    @abstractmethod
    def _build_with(self, choice: Entry, price: int) -> Build: ...

    def allows_lowering(self, held: Entry) -> bool:
        return True

    def choose(self, choice: Entry, *, quoted: int | None = None) -> Build:
        if self.already_has(choice):
            return self.sheet.build
        offer = self.offer(choice)
        if offer.problems:
            raise Refused.because(offer.lock or offer.problems[0])
        if quoted is not None and offer.price > max(quoted, 0):
            message = f"The price is now {offer.price} {self.unit}. Tap again if you still want it."
            raise Refused("price-changed", message)
        return self._build_with(choice, offer.price)

    def already_has(self, choice: Entry) -> bool:
        held = self.sheet.held
        slot, former = self.book.slot(choice), self.book.former_slot(choice)
        if former != slot and former in held.entries:
            return False
        present = held.at(slot)
        return choice.level == 0 if present is None else says_the_same(present, choice)


def says_the_same(one: Entry, other: Entry) -> bool:
    same_words = one.detail == other.detail and one.note == other.note
    return same_words and one.level == other.level and sorted(one.picks) == sorted(other.picks)


def rewording_collisions(held: Holdings, choice: Entry) -> list[Problem]:
    """A rewording may not land on something else that is held."""
    slot = held.book.slot(choice)
    if slot != held.book.former_slot(choice) and held.at(slot):
        return [Problem("duplicate", f"The character already has {held.book.name(choice)}.")]
    return []


def problems_of_change(held: Holdings, choice: Entry) -> list[Problem]:
    """Return the problems that a choice creates or makes worse."""
    book = held.book
    slot, former = book.slot(choice), book.former_slot(choice)
    if found := rewording_collisions(held, choice) or withdrawn.problems_of_taking(held, choice):
        return found
    if former != slot:
        held = held.after([replace(choice, level=0)])
    found = list(legality.problems_with(held, choice))
    present = held.entries.get(slot)
    if present is None or choice.level > present.level:
        return found
    known = {problem.fault for problem in legality.problems_with(held, present)}
    return [problem for problem in found if problem.fault not in known]

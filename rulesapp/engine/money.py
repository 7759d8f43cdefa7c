"""The marks that make up a purse, in any game that has one."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from rulesapp.text.phrasing import MINUS


class MoneyKind(StrEnum):
    # This records what the purse began with, so that a later change of wealth rewrites nothing.
    OPENING = "opening"
    # Its note is the month, such as "2026-03".
    INCOME = "income"
    RECEIVE = "receive"
    PAY = "pay"
    GAIN = "gain"
    LOSS = "loss"


SIGNS: dict[str, int] = {
    MoneyKind.INCOME: 1,
    MoneyKind.RECEIVE: 1,
    MoneyKind.GAIN: 1,
    MoneyKind.PAY: -1,
    MoneyKind.LOSS: -1,
}


class Wealth(NamedTuple):
    starting: int
    monthly: int


class Counted(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def amount(self) -> int: ...


def balance_after(marks: Sequence[Counted], *, starting: int) -> int:
    """The marks leave out any that were undone. With no opening, the purse began at `starting`."""
    opening = next((mark.amount for mark in marks if mark.kind == MoneyKind.OPENING), starting)
    return opening + sum(SIGNS.get(mark.kind, 0) * mark.amount for mark in marks)


def money_in_words(amount: int) -> str:
    return f"{MINUS * (amount < 0)}${abs(amount):,}"


def why_unaffordable(amount: int, balance: int) -> str:
    if amount <= balance:
        return ""
    return f"That is {money_in_words(amount - balance)} more than the purse holds."

"""Giving back the difference where a price has fallen, in any game."""

from dataclasses import dataclass

from rulesapp.engine.builds import Entry

REFUND = "refund"


@dataclass(frozen=True, slots=True)
class Refund:
    # These read like "Voice, which cost 2 CP and is now 1".
    words: str
    amount: int
    # This will record it in the history, once its amount is credited.
    entry: Entry


def refund_of(thing: Entry, words: str, amount: int, *, cp: int = 0) -> Refund:
    """`cp` records the CP that it settles, so that a new rate of XP refunds nothing twice."""
    entry = Entry(REFUND, thing.key, thing.detail, cp, picks=(thing.kind,), note=words)
    return Refund(words, amount, entry)


def refunded_thing(refund: Entry) -> Entry:
    return Entry(refund.picks[0], refund.key, refund.detail)


def price_fall_in_words(name: str, paid: int, price: int, unit: str, *, given_back: int = 0) -> str:
    earlier = f", with {given_back} already refunded" if given_back else ""
    return f"{name}, which cost {paid} {unit} and is now {price}{earlier}"


def describe_refund(entry: Entry, unit: str) -> str:
    if entry.reverses:
        return f"Reversed the refund for {entry.note}"
    return f"Refunded {-(entry.paid or 0)} {unit} for {entry.note}"

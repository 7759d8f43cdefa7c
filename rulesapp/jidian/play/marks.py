"""Wounds, Hero Points and payments in play. Marks buy nothing, and the list only grows."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class MarkKind(StrEnum):
    WOUND = "wound"
    HEAL = "heal"
    SUBDUAL = "subdual"
    RECOVER = "recover"
    STABILIZE = "stabilize"
    HERO_POINT = "hero_point"
    REFRESH = "refresh"
    # This records what the purse began with, so that a later change of wealth rewrites nothing.
    OPENING = "opening"
    # Its note is the month, such as "2026-03".
    INCOME = "income"
    RECEIVE = "receive"
    PAY = "pay"
    GAIN = "gain"
    LOSS = "loss"


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    at: datetime
    amount: int = 0
    note: str = ""

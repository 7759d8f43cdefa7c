"""Wounds, Hero Points and payments in play. Marks buy nothing, and the list only grows."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from rulesapp.engine.money import MoneyKind


class MarkKind(StrEnum):
    WOUND = "wound"
    HEAL = "heal"
    SUBDUAL = "subdual"
    RECOVER = "recover"
    STABILIZE = "stabilize"
    HERO_POINT = "hero_point"
    REFRESH = "refresh"
    OPENING = MoneyKind.OPENING
    INCOME = MoneyKind.INCOME
    RECEIVE = MoneyKind.RECEIVE
    PAY = MoneyKind.PAY
    GAIN = MoneyKind.GAIN
    LOSS = MoneyKind.LOSS


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    at: datetime
    amount: int = 0
    note: str = ""

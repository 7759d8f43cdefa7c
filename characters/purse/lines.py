"""The ledger in plain words, with who, why and the running balance."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from characters.loading import LoadedCharacter
from characters.models.play import MarkRow
from characters.purse.ledger import opening_of
from rulesapp.engine.money import SIGNS, MoneyKind, money_in_words

# This is long enough to put right a slip of the finger, and too short to shop for free.
OWN_SPENDING_UNDOABLE_FOR = timedelta(minutes=10)
DESCRIPTIONS: dict[str, str] = {
    MoneyKind.RECEIVE: "Received",
    MoneyKind.PAY: "Spent",
    MoneyKind.GAIN: "Made on the markets",
    MoneyKind.LOSS: "Lost on the markets",
}


class LedgerLine(NamedTuple):
    what: str
    change: int
    balance: int
    why: str = ""
    # The opening has no row.
    row: MarkRow | None = None
    is_reversed: bool = False

    @property
    def change_in_words(self) -> str:
        return f"{'+' * (self.change > 0)}{money_in_words(self.change)}"

    @property
    def balance_in_words(self) -> str:
        return money_in_words(self.balance)

    @property
    def stands(self) -> bool:
        return bool(self.row and self.row.kind in SIGNS and not self.is_reversed)

    @property
    def is_undoable_by_player(self) -> bool:
        return bool(self.row and self.stands and player_may_undo(self.row))


def player_may_undo(mark: MarkRow) -> bool:
    """What was marked in a campaign stays so, even while the character is away from it."""
    if mark.made_in_id is None:
        return not mark.character.ruleset.reviewed
    is_own_spending = mark.kind == MoneyKind.PAY and not (mark.by_staff or mark.payment)
    return is_own_spending and timezone.now() - mark.made_at < OWN_SPENDING_UNDOABLE_FOR


def ledger_lines(loaded: LoadedCharacter) -> list[LedgerLine]:
    """The newest comes first. A reversal has a line of its own, so no earlier balance changes."""
    character, balance = loaded.character, opening_of(loaded)
    rows = character.marks.filter(Q(kind__in=SIGNS) | Q(undoes__kind__in=SIGNS))
    by_id = {row.pk: row for row in rows}
    undone = {row.undoes_id for row in rows}
    lines = [LedgerLine("Began with", balance, balance)]
    for row in rows:
        mark = by_id[row.undoes_id] if row.undoes_id else row
        what, change = describe_mark(mark), SIGNS[mark.kind] * mark.amount
        if row.undoes_id:
            what, change = f"{'Reversed by staff' if row.by_staff else 'Undone'}: {what}", -change
        balance += change
        why = "" if row.kind == MoneyKind.INCOME else row.note
        lines.append(LedgerLine(what, change, balance, why, row, row.pk in undone))
    return lines[::-1]


def describe_mark(mark: MarkRow) -> str:
    if mark.kind == MoneyKind.INCOME:
        return f"Income for {date.fromisoformat(f'{mark.note}-01'):%B %Y}"
    if mark.kind == MoneyKind.RECEIVE and (mark.who or mark.by_staff):
        return f"From {mark.who or 'staff'}"
    if mark.kind == MoneyKind.PAY and (mark.who or mark.by_staff):
        return f"To {mark.who}" if mark.who else "Taken by staff"
    return DESCRIPTIONS[mark.kind]

"""Staff pay, fine and give. The caller holds the campaign's lock, and tells the players."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from characters.kit.changes import add_kit_rows, new_kit_row
from characters.kit.things import thing_named
from characters.models import Character
from characters.play.records import add_marks
from characters.purse.ledger import payment_mark


class Payment(NamedTuple):
    character_id: UUID
    # A fine is negative, and may leave a debt.
    amount: int
    reason: str


class Gift(NamedTuple):
    character_id: UUID
    name: str


def pay_and_fine(payments: Sequence[Payment]) -> None:
    locked = lock_characters(each.character_id for each in payments)
    add_marks(
        [
            payment_mark(locked[pk], amount, note=reason, by_staff=True)
            for pk, amount, reason in payments
            if amount
        ]
    )


def give_things(gifts: Sequence[Gift]) -> None:
    """Each is an ordinary thing. All are refused if one of them finds a full kit."""
    locked = lock_characters(each.character_id for each in gifts)
    add_kit_rows([new_kit_row(locked[pk], thing_named(name), approved=True) for pk, name in gifts])


def lock_characters(ids: Iterable[UUID]) -> dict[UUID, Character]:
    characters = Character.objects.filter(pk__in=set(ids)).only("name", "ruleset")
    locked = characters.select_for_update().order_by("pk").prefetch_related("ruleset")
    return {character.pk: character for character in locked}

"""The one gate for writing a kit. Whoever writes must hold the character's lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from characters import limits
from characters.kit.things import THING, Item, things_as_text, things_in
from characters.models import Character
from characters.models.play import KitRow, KitStatus
from characters.play.records import advance_play_revisions
from rulesapp.engine.problems import Refused

# Putting armor on or taking it off is no edit that staff need to see.
WORN = "worn"


def new_kit_row(character: Character, item: Item, *, approved: bool) -> KitRow:
    status = _status_for(character, item, approved=approved)
    return KitRow(character=character, item=item, status=status)


def add_to_kit(character: Character, items: Iterable[Item], *, approved: bool = False) -> None:
    """In a campaign, a weapon or armor waits for staff unless it comes `approved`."""
    add_kit_rows([new_kit_row(character, item, approved=approved) for item in items])


def gear_rows(character: Character, gear: str) -> list[KitRow]:
    """Return the unsaved kit of a new character, from its story's lines."""
    things = enumerate(things_in(gear), start=1)
    return [KitRow(character=character, position=place, item=thing) for place, thing in things]


def add_kit_rows(rows: Sequence[KitRow]) -> None:
    """Put each at the end of its character's kit, in a few queries for them all."""
    KitRow.objects.bulk_create(_placed_at_the_end(rows))
    _advance_revisions({row.character_id for row in rows})


def move_kit_rows(rows: Sequence[KitRow], to: Character) -> None:
    """Each keeps what staff have decided about it."""
    givers = {row.character_id for row in rows}
    for row in rows:
        row.character = to
    KitRow.objects.bulk_update(_placed_at_the_end(rows), ["character", "position", "item"])
    _advance_revisions({to.pk, *givers})


def change_kit_row(row: KitRow, item: Item, *, approved: bool) -> None:
    others = row.character.kit.exclude(pk=row.pk).values_list("item", flat=True)
    _refuse_if_too_much(row.character, [*others, item])
    if taken_off(item) != taken_off(row.item):
        row.status = _status_for(row.character, item, approved=approved)
        row.asked_at = timezone.now()
    row.item = item
    row.save(update_fields=["item", "status", "asked_at"])
    _advance_revisions({row.character_id})


def decide_kit_row(row: KitRow, status: KitStatus) -> None:
    row.status = status
    row.save(update_fields=["status"])
    _advance_revisions({row.character_id})


def remove_from_kit(character: Character, item_id: UUID) -> None:
    character.kit.filter(pk=item_id).delete()
    _advance_revisions({character.pk})


def taken_off(item: Item) -> Item:
    return item | {WORN: False} if WORN in item else item


def fits_a_kit(items: Sequence[Item]) -> bool:
    things = sum(item["kind"] == THING for item in items)
    return (
        things <= limits.MOST_THINGS
        and len(items) - things <= limits.MOST_KIT
        and len(things_as_text(items)) <= limits.LONG_TEXT
    )


def _status_for(character: Character, item: Item, *, approved: bool) -> KitStatus:
    waits = character.ruleset.reviewed and item["kind"] != THING and not approved
    return KitStatus.WAITING if waits else KitStatus.APPROVED


def _placed_at_the_end(rows: Sequence[KitRow]) -> Sequence[KitRow]:
    characters = {row.character_id: row.character for row in rows}
    items, last = defaultdict(list), defaultdict[UUID, int](int)
    stored = KitRow.objects.filter(character__in=characters)
    for pk, position, item in stored.values_list("character", "position", "item"):
        items[pk].append(item)
        last[pk] = position
    for row in rows:
        items[row.character_id].append(row.item)
        row.position = last[row.character_id] = last[row.character_id] + 1
    for pk, character in characters.items():
        _refuse_if_too_much(character, items[pk])
    return rows


def _refuse_if_too_much(character: Character, items: Sequence[Item]) -> None:
    if not fits_a_kit(items):
        arms = f"{limits.MOST_KIT} weapons and pieces of armor"
        things = f"{limits.MOST_THINGS} other things in {limits.LONG_TEXT:,} letters"
        message = f"That won't fit the kit of {character.name}, which holds {arms}, and {things}."
        raise Refused("kit-full", f"{message} Remove one first.")


def _advance_revisions(ids: Collection[UUID]) -> None:
    """A kit is on the sheet and on paper, which follow the character's own revisions."""
    Character.objects.filter(pk__in=ids).update(
        revision=F("revision") + 1, staff_revision=F("staff_revision") + 1
    )
    advance_play_revisions(ids)

"""Reads marks and kit, and writes marks. Whoever writes must hold the character's lock."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Case, Exists, F, Max, OuterRef, QuerySet, Subquery, Sum, When
from django.db.models.functions import Coalesce

from characters.loading import Access
from characters.models import Character
from characters.models.play import KitRow, MarkRow, PlayRevision
from rulesapp.engine.money import SIGNS, MoneyKind

UNDO = "undo"


@dataclass(frozen=True, slots=True)
class PlayRecord:
    marks: Sequence[MarkRow]
    kit: Sequence[KitRow]

    @property
    def undone(self) -> set[UUID]:
        return {mark.undoes_id for mark in self.marks if mark.undoes_id}

    @property
    def standing(self) -> list[MarkRow]:
        undone = self.undone
        return [mark for mark in self.marks if mark.kind != UNDO and mark.pk not in undone]


def records_of(characters: Iterable[Character]) -> dict[UUID, PlayRecord]:
    """This takes two queries, however many characters there are."""
    ids = [character.pk for character in characters]
    marks, kit = defaultdict(list), defaultdict(list)
    for mark in MarkRow.objects.filter(character__in=ids):
        marks[mark.character_id].append(mark)
    for row in KitRow.objects.filter(character__in=ids):
        kit[row.character_id].append(row)
    return {pk: PlayRecord(marks[pk], kit[pk]) for pk in ids}


def record_of(character: Character) -> PlayRecord:
    return records_of([character])[character.pk]


def revision_for(viewer: Access) -> str:
    numbers = PlayRevision.objects.filter(pk=viewer.character.pk).values_list("number", flat=True)
    return f"{viewer.revision}-{numbers.first() or 0}"


def standing_marks() -> QuerySet[MarkRow]:
    undone = Exists(MarkRow.objects.filter(undoes=OuterRef("pk")))
    return MarkRow.objects.exclude(kind=UNDO).filter(~undone)


def new_mark(character: Character, kind: str, **fields: Any) -> MarkRow:
    made_in = character.ruleset_id if character.ruleset.reviewed else None
    return MarkRow(character=character, kind=kind, made_in_id=made_in, **fields)


def add_marks(rows: Sequence[MarkRow]) -> None:
    """Put each after its character's other marks, in a few queries for them all."""
    ids = {row.character_id for row in rows}
    stored = MarkRow.objects.filter(character__in=ids).values_list("character")
    last = Counter(dict(stored.annotate(Max("position"))))
    for row in rows:
        last[row.character_id] += 1
        row.position = last[row.character_id]
    MarkRow.objects.bulk_create(rows)
    count_purses({row.character_id for row in rows if row.kind in (UNDO, *MoneyKind)})
    advance_play_revisions(ids)


def count_purses(ids: Collection[UUID]) -> None:
    """Work out the purse's two columns afresh from the marks, so that they cannot drift."""
    own = standing_marks().filter(character=OuterRef("pk"))
    signed = Case(*(When(kind=kind, then=F("amount") * sign) for kind, sign in SIGNS.items()))
    change = own.order_by().values("character").annotate(total=Sum(signed)).values("total")
    Character.objects.filter(pk__in=ids).update(
        purse_opening=Subquery(own.filter(kind=MoneyKind.OPENING).values("amount")[:1]),
        purse_change=Coalesce(Subquery(change), 0),
    )


def undoing_of(character: Character, mark: MarkRow, **fields: Any) -> MarkRow:
    return new_mark(character, UNDO, undoes=mark, **fields)


def advance_play_revisions(ids: Collection[UUID]) -> None:
    stored = PlayRevision.objects.filter(pk__in=ids).values_list("pk", flat=True)
    missing = (PlayRevision(character_id=pk) for pk in set(ids).difference(stored))
    PlayRevision.objects.bulk_create(missing, ignore_conflicts=True)
    PlayRevision.objects.filter(pk__in=ids).update(number=F("number") + 1)

"""Turns stored marks into the engine's, and stores the new ones that the engine admits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.shortcuts import get_object_or_404

from characters.correcting import may_correct
from characters.http import Unconfirmed
from characters.jidian.loading import LoadedCharacter
from characters.loading import Access, AnyLoadedCharacter
from characters.models.play import MarkRow
from characters.play import records
from characters.play.equipment import arms_that_count
from characters.play.records import PlayRecord
from characters.purse.ledger import require_open_purse
from characters.purse.lines import player_may_undo
from characters.transfer.room import check_room
from rulesapp.engine.money import SIGNS, MoneyKind
from rulesapp.engine.problems import Refused
from rulesapp.jidian.play.kit import ITEM, Item
from rulesapp.jidian.play.marks import Mark, MarkKind
from rulesapp.jidian.play.tally import Tally


@dataclass(frozen=True, eq=False)
class InPlay:
    """A character with its marks and kit. Marks are always judged by the player's sheet."""

    loaded: LoadedCharacter
    record: PlayRecord

    @cached_property
    def tally(self) -> Tally:
        rows = self.record.standing
        marks = (Mark(MarkKind(row.kind), row.made_at, row.amount, row.note) for row in rows)
        return Tally(self.loaded.sheet, tuple(marks))

    @cached_property
    def arms(self) -> list[Item]:
        return [ITEM.validate_python(item) for item in arms_that_count(self.record.kit)]


def with_marks_and_kit(many: Sequence[AnyLoadedCharacter]) -> list[InPlay]:
    found = records.records_of(loaded.character for loaded in many)
    return [InPlay(loaded, found[loaded.character.pk]) for loaded in many]


def may_rule(viewer: Access) -> bool:
    """Whether the viewer makes the calls that are left to staff. With no staff, the owner does."""
    return viewer.as_staff or not viewer.character.ruleset.reviewed


def make_mark(loaded: LoadedCharacter, mark: Mark, *, overrules_clock: bool = False) -> None:
    if mark.kind in SIGNS and loaded.character.ruleset.reviewed:
        _refuse_money_from_nothing(loaded, mark)
    # Years of marks would hold the lock twice as long if each became a model.
    stored = records.standing_marks().filter(character=loaded.character)
    rows = stored.values_list("kind", "made_at", "amount", "note")
    made = tuple(Mark(MarkKind(kind), at, amount, note) for kind, at, amount, note in rows)
    tally = Tally(loaded.sheet, made)
    marks = tally.admit(mark)
    if tally.body.is_too_late_for(mark):
        late = f"The time is up: by the book, {loaded.character.name} has bled out."
        if not may_rule(loaded):
            raise Refused("time-up", f"{late} Only a Yarn Spinner can mark this now.")
        if not overrules_clock:
            advice = "Mark this only if the Yarn Spinner rules that help came in time."
            raise Unconfirmed(f"{late} {advice}", ("Help came in time", {"late": "1"}))
    had = len(tally.marks)
    check_room(loaded, had=had, will_have=had + len(marks))
    records.add_marks([_mark_row(loaded, each) for each in marks])


def _refuse_money_from_nothing(viewer: Access, mark: Mark) -> None:
    require_open_purse(viewer.character)
    if mark.kind == MarkKind.INCOME:
        raise Refused(
            "income", "In a campaign, income is paid by itself on the first of the month."
        )
    if mark.kind != MarkKind.PAY and not may_correct(viewer):
        raise Refused("staff-only", "In a campaign, that is for a Yarn Spinner to mark.")


def take_back_mark(viewer: Access, mark_id: UUID) -> None:
    character = viewer.character
    mark = get_object_or_404(character.marks.exclude(kind=records.UNDO), pk=mark_id)
    if character.marks.filter(undoes=mark).exists():
        return
    if mark.kind in list(MoneyKind) and not (viewer.is_keeper and player_may_undo(mark)):
        raise Refused("staff-only", "Only a Yarn Spinner can reverse that, on the Purse page.")
    records.add_marks([records.undoing_of(character, mark, by_staff=viewer.as_staff)])


def _mark_row(viewer: Access, mark: Mark) -> MarkRow:
    return records.new_mark(
        viewer.character,
        mark.kind,
        amount=mark.amount,
        note=mark.note,
        by_staff=viewer.as_staff,
        made_at=mark.at,
    )

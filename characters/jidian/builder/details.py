"""One catalogue entry in the panel: what is held of it, and the forms that add or edit it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from uuid import UUID

from characters.builder.rows import Place, Row
from characters.jidian.builder import editors
from characters.jidian.builder.editors import Question
from characters.jidian.builder.prices import (
    ANY_DETAIL,
    adding_verb,
    first_choice,
    lock_of,
    price_on_button,
)
from characters.jidian.builder.tap_reading import wording_version
from characters.sheet.fragments import Fragment
from characters.sheet.rules import Ref
from rulesapp.jidian.catalogue.specs import Skill, TalentGroup, Trait
from rulesapp.jidian.catalogue.withdrawn import is_closed
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import lacks_picks
from rulesapp.jidian.purchases.wishes import Planning

if TYPE_CHECKING:
    from characters.jidian.builder.rows import Rows

Spec = Skill | Trait | TalentGroup


@dataclass(frozen=True, slots=True)
class Editor:
    id: str
    ref: Ref
    title: str
    questions: tuple[Question, ...]
    verb: str = "Save"
    # Only an editor that takes something new has a price. An edit has the version it starts from.
    price: int | None = None
    price_words: str = ""
    lock: str = ""
    based_on: str = ""


@dataclass(frozen=True, slots=True)
class Holding:
    id: str
    row: Fragment
    editor: Editor | None
    # Staff and the player can write to each other about this entry.
    talk_about: UUID | None
    request_to_withdraw: UUID | None


@dataclass(frozen=True, slots=True)
class Details:
    holdings: tuple[Holding, ...] = ()
    specialties: tuple[Fragment, ...] = ()
    adder: Editor | None = None
    # This leads from one specialty or contact to the entry as a whole.
    parent: Ref | None = None


def entry_details(rows: Rows, ref: Ref) -> Details:
    spec = rows.shop.book.catalogue.by_kind.get(ref.kind, {}).get(ref.key)
    row = rows.row(ref)
    if row is None or not isinstance(spec, Spec):
        return Details()
    is_open = not is_closed(rows.shop.sheet.held, spec)
    if ref.detail:
        parent = ref._replace(detail="") if is_open else None
        return Details((_holding(rows, spec, row),), parent=parent)
    others = [Ref(*slot[:2], e.detail) for slot, e in rows.entries_of(ref).items() if slot[2]]
    _, asks = first_choice(spec, "")
    own = [row] if row.is_held or not asks else []
    if isinstance(spec, Skill):
        named = (ref._replace(detail=name) for name in spec.specialties if is_open)
        specialties = rows.rows(sorted({*others, *named}))
        return Details(
            tuple(_holding(rows, spec, each) for each in own),
            tuple(each.fragment(Place.ENTRY) for each in specialties),
            _adder(rows, spec) if is_open and spec.specialty != "none" else None,
        )
    holdings = tuple(_holding(rows, spec, each) for each in (*own, *rows.rows(others)))
    return Details(holdings, adder=_adder(rows, spec) if is_open and not own else None)


def _holding(rows: Rows, spec: Spec, row: Row) -> Holding:
    slot, name = rows.slot_of(row.ref), row.id_in(Place.ENTRY)
    entry, request = rows.entries.get(slot), rows.requests.get(slot)
    shown = rows.with_removal(row) if row.dots else row
    editor = None
    if entry and entry.level and not request and (questions := _questions(rows, spec, row.ref)):
        ref = row.ref._replace(detail=entry.detail)
        editor = Editor(f"{name}-edit", ref, "", questions, based_on=wording_version(entry))
    about = request.id if request else entry.id if entry and row.talk else None
    withdrawable = request.id if request and rows.loaded.is_keeper else None
    return Holding(name, shown.fragment(Place.ENTRY), editor, about, withdrawable)


def _questions(rows: Rows, spec: Spec, ref: Ref) -> tuple[Question, ...]:
    """Return what can be edited. After creation a note alone is not worth a line of history."""
    held, entry = rows.shop.sheet.held, rows.entries[rows.slot_of(ref)]
    is_draft = isinstance(rows.shop, Creation)
    if isinstance(spec, Skill) or isinstance(rows.shop, Planning):
        return ()
    if isinstance(spec, TalentGroup):
        may_pick = is_draft or lacks_picks(held, spec.key)
        return tuple(editors.talent_questions(held, spec, entry)) if may_pick else ()
    questions = editors.trait_questions(held, spec, entry)
    return tuple(question for question in questions if is_draft or question.name != "note")


def _adder(rows: Rows, spec: Spec) -> Editor:
    shop, held, title = rows.shop, rows.shop.sheet.held, ""
    choice, _ = first_choice(spec, "")
    questions: tuple[Question, ...]
    if isinstance(spec, Skill):
        choice, questions = replace(choice, detail=ANY_DETAIL), (editors.specialty_question(spec),)
    elif isinstance(spec, Trait):
        questions = tuple(editors.trait_questions(held, spec, None))
        title = "Add another" if (spec.kind, spec.key) in held.slots_by_trait else ""
    else:
        questions = tuple(editors.talent_questions(held, spec, None))
    offer = shop.offer(choice)
    lock = lock_of(offer)
    return Editor(
        id=f"new-{spec.kind}-{spec.key}",
        ref=Ref(spec.kind, spec.key),
        title=title,
        questions=questions,
        verb=adding_verb(shop, choice),
        price=offer.price,
        price_words=price_on_button(shop, choice, offer.price),
        lock=lock.words if lock and not lock.is_shared else "",
    )

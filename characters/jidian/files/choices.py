"""Reading the character as it was created."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from characters.files.validation import Unreadable, check_all_attributes_given, read_each_once
from characters.jidian.files import shape
from characters.jidian.files.naming import Names
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Entry, Status
from rulesapp.jidian.purchases.creation import KEEP_EXTRA_HITCHES
from rulesapp.jidian.rulebook import Slot
from rulesapp.jidian.terms import ATTRIBUTES, Kind

V = TypeVar("V")


def read_choices(names: Names, document: shape.Document) -> tuple[Entry, ...]:
    return (
        *_read_levels(names, "attributes", document.attributes, document.records.attributes),
        *_read_levels(names, "skills", document.skills, document.records.skills),
        *_read_traits(names, "boons", Kind.BOON, document.boons),
        *_read_traits(names, "hitches", Kind.HITCH, document.hitches),
        *_read_traits(names, "talent_groups", Kind.TALENT, document.talent_groups),
        *([KEEP_EXTRA_HITCHES] if document.extra_hitches_for_story else []),
    )


def _read_traits(
    names: Names, section: str, kind: Kind, things: Sequence[shape.Choice]
) -> Iterator[Entry]:
    for index, thing in enumerate(things):
        entry = thing.stamp(names.read_trait((section, index), kind, thing))
        yield replace(entry, paid=thing.paid, status=Status(thing.status))


def _read_levels(
    names: Names, section: str, levels: Mapping[str, int], records: Mapping[str, shape.Record]
) -> Iterator[Entry]:
    find = names.read_attribute if section == "attributes" else names.read_skill
    found = _read_by_slot(names, (section,), levels, find)
    recorded = _read_by_slot(names, ("records", section), records, find)
    if section == "attributes":
        check_all_attributes_given(ATTRIBUTES, {entry.key for entry, _ in found.values()})
    for slot, (entry, _) in recorded.items():
        if slot not in found:
            message = f"{names.book.name(entry)} has a record, but isn't under “{section}”."
            raise Unreadable.at(("records", section), message)
    for slot, (entry, level) in found.items():
        record = recorded[slot][1] if slot in recorded else shape.Record()
        if level:
            yield replace(record.stamp(entry), level=level, paid=record.paid)


def _read_by_slot(
    names: Names, place: Place, values: Mapping[str, V], find: Callable[[Place, str], Entry]
) -> dict[Slot, tuple[Entry, V]]:
    entries = {name: find((*place, name), name) for name in values}

    def slot_and_name(_: Place, name: str) -> tuple[Slot, str]:
        return names.book.slot(entries[name]), names.book.name(entries[name])

    with_entries = {name: (entries[name], value) for name, value in values.items()}
    return read_each_once(place, with_entries, slot_and_name)

"""The gate for homebrew, whether it comes from a form or from a file."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from rulesapp.catalogue.entries import ADDED, Fault, Homebrew, NamedEntries, Place, is_added
from rulesapp.catalogue.spec import LONGEST_NAME, Named
from rulesapp.homebrew.entry_errors import clearest_error, spelling_hint
from rulesapp.text.json_errors import did_you_mean, place_in_words, quoted_text
from rulesapp.text.names import fold_name

MOST_ADDED = 200
# This limits the length of the JSON as it is stored, without its default values.
MOST_CHARACTERS = 200_000


class HomebrewError(ValueError):
    """`kind`, `key` and `place` let a form put `cause` beside the control."""

    def __init__(
        self, cause: str, *, name: str = "", kind: str = "", key: str = "", place: Place = ()
    ) -> None:
        subject = ", ".join(filter(None, [name, place_in_words(place)]))
        super().__init__(f"{subject}: {cause}" if subject else cause)
        self.cause, self.kind, self.key, self.place = cause, kind, key, place
        # This leaves out the place, for people who never see the JSON.
        self.in_brief = f"{name}: {cause}" if name else cause


def checked_homebrew(catalogue: NamedEntries, raw: Any) -> Homebrew:
    """Validate untrusted JSON against the standard catalogue, and return its shortest form."""
    standard = catalogue.standard
    entries = [
        _validated_entry(standard, spec, key, fields)
        for spec, key, fields in _listed_entries(standard, raw)
    ]
    homebrew: dict[str, dict[str, dict[str, Any]]] = {}
    for entry in entries:
        if fields := _fields_to_store(standard, entry):
            homebrew.setdefault(entry.kind, {})[entry.key] = fields
    if len(json.dumps(homebrew, ensure_ascii=False)) > MOST_CHARACTERS:
        raise HomebrewError(f"Homebrew can come to {MOST_CHARACTERS:,} characters in all.")
    _refuse_first_fault(_name_clashes(standard, entries))
    _refuse_first_fault(_unknown_references(standard, entries))
    _refuse_first_fault(standard.with_homebrew(homebrew).faults())
    return homebrew


def homebrew_kinds(catalogue: NamedEntries) -> dict[str, type[Named]]:
    return {spec.kind: spec for spec in catalogue.FILES.values() if spec.noun}


def _fields_to_store(catalogue: NamedEntries, entry: Named) -> dict[str, Any]:
    """An added entry is stored whole, and a built-in one only where it differs from the book."""
    short = entry.model_dump(mode="json", exclude={"key"}, exclude_defaults=True)
    if is_added(entry):
        return short
    original = catalogue.standard.by_kind[entry.kind][entry.key]
    return {
        name: short.get(name, {} if value is None else value)
        for name, value in entry.model_dump(mode="json").items()
        if getattr(entry, name) != getattr(original, name)
    }


def _listed_entries(standard: NamedEntries, raw: Any) -> list[tuple[type[Named], str, Any]]:
    specs = homebrew_kinds(standard)
    if not isinstance(raw, Mapping):
        raise HomebrewError("Homebrew should be an object, in { }, with the entries by kind.")
    for kind, entries in raw.items():
        if kind not in specs:
            raise HomebrewError(
                f"{quoted_text(kind)} isn't a kind of homebrew.{spelling_hint(kind, specs)}"
            )
        if not isinstance(entries, Mapping):
            raise HomebrewError(f"“{kind}” should be an object, in {{ }}, with the entries by key.")
    found = [(specs[kind], key, fields) for kind in raw for key, fields in raw[kind].items()]
    if (added := sum(key.startswith(ADDED) for _, key, _ in found)) > MOST_ADDED:
        raise HomebrewError(f"Homebrew can add {MOST_ADDED} entries at most, not {added:,}.")
    return found


def _validated_entry(standard: NamedEntries, spec: type[Named], key: str, fields: Any) -> Named:
    original = standard.by_kind[spec.kind].get(key)
    given = fields.get("name") if isinstance(fields, Mapping) else None
    typed = given if isinstance(given, str) and 0 < len(given) <= LONGEST_NAME else key
    name = f"The {spec.noun} {quoted_text(original.name if original else typed)}"

    def refusal(cause: str, *place: str | int) -> HomebrewError:
        return HomebrewError(cause, name=name, kind=spec.kind, key=key, place=place)

    if original is None and not key.startswith(ADDED):
        near = did_you_mean(key, standard.by_kind[spec.kind])
        cause = f"No built-in {spec.noun} has the key {quoted_text(key)}.{near}"
        raise refusal(f"{cause} The key of an added one starts with “{ADDED}”.")
    if not isinstance(fields, Mapping):
        raise refusal("This should be an object, in { }.")
    if reserved := sorted({"key", "ours"} & set(fields)):
        raise refusal("Homebrew can't set this.", reserved[0])
    book = original.model_dump(mode="json") if original else {}
    try:
        entry = spec.model_validate({**book, **fields, "key": key})
    except ValidationError as invalid:
        place, cause = clearest_error(invalid)
        raise refusal(cause, *place) from None
    if original and (field := entry.unlike(original)):
        raise refusal(f"A built-in {spec.noun} keeps this as the book has it.", field)
    return entry


def _name_clashes(standard: NamedEntries, entries: list[Named]) -> Iterator[Fault]:
    """The book's names stay taken, so that any entry can always be reset."""
    taken: dict[tuple[str, str], Named] = {}
    for entry in entries:
        for field, names in (("name", (entry.name,)), ("aliases", entry.aliases)):
            for name in names:
                first = taken.setdefault((entry.kind, fold_name(name)), entry)
                other = standard.find(entry.kind, name) or first
                if other.key != entry.key:
                    cause = f"“{name}” already means the {other.noun} {other.name}."
                    yield Fault(entry, (field,), cause)


def _unknown_references(standard: NamedEntries, entries: list[Named]) -> Iterator[Fault]:
    known = {kind: set(held) for kind, held in standard.by_kind.items()}
    for entry in entries:
        known[entry.kind].add(entry.key)
    for entry in entries:
        for place, kind, key in standard.references(entry):
            if key not in known[kind]:
                near = did_you_mean(key, sorted(known[kind]))
                yield Fault(entry, place, f"There is no {kind} {quoted_text(key)}.{near}")


def _refuse_first_fault(faults: Iterable[Fault]) -> None:
    for entry, place, cause in faults:
        name = f"The {entry.noun} “{entry.name}”"
        raise HomebrewError(cause, name=name, kind=entry.kind, key=entry.key, place=place)

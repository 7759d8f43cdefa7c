"""A campaign's homebrew with one thing changed. Nothing here is checked or stored."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django.utils.text import slugify

from rulesapp.catalogue.entries import ADDED, Homebrew, NamedEntries, is_added
from rulesapp.catalogue.spec import Named
from rulesapp.engine.problems import Refused
from rulesapp.text.names import list_in_words, unused_name

LONGEST_STEM = 40


def with_fields(homebrew: Homebrew, kind: str, key: str, fields: Mapping[str, Any]) -> Homebrew:
    entries = homebrew.get(kind, {})
    return {**homebrew, kind: {**entries, key: {**entries.get(key, {}), **fields}}}


def without_entry(catalogue: NamedEntries, entry: Named) -> Homebrew:
    """A built-in entry goes back to the book, and an added one goes altogether."""
    if is_added(entry):
        _check_unmentioned(catalogue, entry)
    entries = catalogue.homebrew.get(entry.kind, {})
    return {**catalogue.homebrew, entry.kind: {k: v for k, v in entries.items() if k != entry.key}}


def new_key(catalogue: NamedEntries, kind: str, name: str) -> str:
    """The key comes from the name, so that it means the same in a campaign that copies it."""
    words = slugify(name.replace("_", " "))[:LONGEST_STEM].strip("-")
    stem = ADDED + (words or sha256(name.encode()).hexdigest()[:8])
    return unused_name(stem, catalogue.by_kind[kind])


def _check_unmentioned(catalogue: NamedEntries, entry: Named) -> None:
    names = [
        other.name
        for other in catalogue.entries
        for _, kind, key in set(catalogue.references(other))
        if (kind, key) == (entry.kind, entry.key) and other is not entry
    ]
    if names:
        others = list_in_words(dict.fromkeys(names))
        cause = f"{entry.name} can't be deleted while it is named in {others}."
        raise Refused("referred-to", f"{cause} Take it out there first, or withdraw it.")

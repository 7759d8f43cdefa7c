"""A character's homebrew, set beside that of other rules.

Two campaigns can give one key to different things, so an added entry is the same one only where
its key, its name and its sort agree.
"""

from collections.abc import Iterator

from rulesapp.catalogue.entries import is_added
from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Build
from rulesapp.engine.protocol import Rulebook
from rulesapp.homebrew.needed import keys_held

# These change nothing that the entry does.
WORDING = {"name", "summary", "aliases", "topic", "keywords", "withdrawn"}


def names_lacking(own: Rulebook, build: Build, other: Rulebook) -> list[str]:
    """Name the entries in the build that the other rules don't have."""
    return [entry.name for entry, there in _entry_pairs(own, build, other) if there is None]


def names_differing(own: Rulebook, build: Build, other: Rulebook) -> list[str]:
    """Name the entries in the build that work differently under the other rules."""
    return [
        entry.name
        for entry, there in _entry_pairs(own, build, other)
        if there and there.model_dump(exclude=WORDING) != entry.model_dump(exclude=WORDING)
    ]


def _entry_pairs(
    own: Rulebook, build: Build, other: Rulebook
) -> Iterator[tuple[Named, Named | None]]:
    for kind, key in sorted(keys_held(own, build)):
        entry, there = own.catalogue.by_kind[kind][key], other.catalogue.by_kind[kind].get(key)
        is_another = is_added(entry) and other.catalogue.find(kind, entry.name) is not there
        yield entry, None if is_another or (there and entry.unlike(there)) else there

"""The part of a campaign's homebrew that one character depends on."""

from collections.abc import Iterable, Iterator

from rulesapp.catalogue.entries import Homebrew, NamedEntries
from rulesapp.engine.builds import Build
from rulesapp.engine.protocol import EntryKey, Rulebook
from rulesapp.games import engine_of


def keys_held(book: Rulebook, build: Build) -> set[EntryKey]:
    """Return every catalogue entry that the build names, even if declined or reversed."""
    named_by = engine_of(book.game).dependencies.named_by
    entries = build.creation + build.history + build.wishes
    return {(str(kind), key) for entry in entries for kind, key in named_by(book, entry)}


def with_dependencies(book: Rulebook, keys: Iterable[EntryKey]) -> set[EntryKey]:
    """Return these entries, those that they name, and so on. Unknown keys are dropped."""
    catalogue, engine = book.catalogue, engine_of(book.game)
    needed: set[EntryKey] = set()
    pending = list(keys)
    while pending:
        kind, key = found = pending.pop()
        if found not in needed and (entry := catalogue.by_kind[kind].get(key)):
            needed.add(found)
            pending += [
                *engine.dependencies.refers_to(book, entry),
                *_former_namesakes(catalogue, found),
            ]
    return needed


def needed_homebrew(book: Rulebook, build: Build, also: Iterable[EntryKey] = ()) -> Homebrew:
    """Return the least homebrew under which the build gives the same sheet."""
    catalogue, engine = book.catalogue, engine_of(book.game)
    if not catalogue.homebrew:
        return {}
    keys = (*keys_held(book, build), *engine.dependencies.bears_on_everyone(book), *also)
    needed = with_dependencies(book, keys)
    kept = {
        kind: {key: fields for key, fields in entries.items() if (kind, key) in needed}
        for kind, entries in catalogue.homebrew.items()
    }
    return {kind: entries for kind, entries in kept.items() if entries}


def _former_namesakes(catalogue: NamedEntries, found: EntryKey) -> Iterator[EntryKey]:
    """Yield the built-in entries that gave up a name which this one now has."""
    kind, key = found
    if key in catalogue.homebrew.get(kind, {}):
        entry = catalogue.by_kind[kind][key]
        others = (catalogue.standard.find(kind, name) for name in (entry.name, *entry.aliases))
        yield from ((kind, other.key) for other in others if other)

"""What every game's catalogue does: hold entries by kind and key, and find them by name."""

from collections.abc import Iterable, Iterator, Mapping

from rulesapp.fixture_files import read_fixture
from rulesapp.names import fold
from rulesapp.spec import Named


class CatalogueError(ValueError):
    pass


class NamedEntries:
    def __init__(self, by_kind: Mapping[str, Mapping[str, Named]]) -> None:
        self.by_kind = by_kind
        self._by_name = {kind: _by_name(held.values()) for kind, held in by_kind.items()}

    def find(self, kind: str, name: str) -> Named | None:
        """The entry that goes by this name, however it is spelled."""
        return self._by_name[kind].get(fold(name))


def _by_name(entries: Iterable[Named]) -> dict[str, Named]:
    found: dict[str, Named] = {}
    for entry in entries:
        for name in (entry.name, *entry.aliases):
            if (first := found.setdefault(fold(name), entry)) is not entry:
                raise CatalogueError(f"“{name}” could mean {first.name} or {entry.name}.")
    return found


def read_specs(folder: str, files: Mapping[str, type[Named]]) -> Iterator[Named]:
    """Every entry of a game's fixtures, given the kind of entry that each file holds."""
    for name, spec in files.items():
        for key, fields in read_fixture(f"{folder}/{name}").items():
            yield spec.model_validate({"key": key, **fields})

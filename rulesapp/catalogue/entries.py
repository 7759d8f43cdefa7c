"""What every game's catalogue does: hold entries by kind and key, and find them by name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Self, cast

from rulesapp.catalogue.fixture_files import read_fixture
from rulesapp.catalogue.spec import Named
from rulesapp.text.names import fold_name
from rulesapp.text.ranking import Searchable

# By kind and key: the whole of an entry that a campaign added, or the fields that it changed of a
# built-in one. The other fields of that one go on following the fixtures.
Homebrew = Mapping[str, Mapping[str, Mapping[str, Any]]]
# Starts the key of every added entry, and of no built-in one, so that the two can never collide.
ADDED = "x-"


class CatalogueError(ValueError):
    pass


# The keys and positions that lead to a value, within an entry or a file.
Place = tuple[str | int, ...]


class Fault(NamedTuple):
    entry: Named
    place: Place
    cause: str


class Reference(NamedTuple):
    """One entry's mention of another."""

    place: Place
    kind: str
    key: str


class NamedEntries:
    # The kind of entry that each of the game's fixture files holds.
    FILES: ClassVar[Mapping[str, type[Named]]]

    def __init__(self, entries: Iterable[Named]) -> None:
        self.entries = sorted(entries, key=lambda entry: entry.name.casefold())
        self.by_kind: Mapping[str, Mapping[str, Named]] = {
            spec.kind: {e.key: e for e in self.entries if isinstance(e, spec)}
            for spec in self.FILES.values()
        }
        self._by_name = {kind: _by_name(held.values()) for kind, held in self.by_kind.items()}
        self._standard: NamedEntries = self
        self.homebrew: Homebrew = {}

    @property
    def standard(self) -> Self:
        """This catalogue without its homebrew."""
        return cast("Self", self._standard)

    @classmethod
    def from_fixtures(cls, folder: str) -> Self:
        """The catalogue as it is shipped, for code that has no database. The site reads tables."""
        return cls(
            spec.model_validate(row["fields"])
            for name, spec in cls.FILES.items()
            for row in read_fixture(f"{folder}/{name}")
        )

    def with_homebrew(self, homebrew: Homebrew) -> Self:
        """The standard catalogue with this homebrew, in place of any that this one has."""
        if not homebrew:
            return self.standard
        brewed = type(self)(self.standard._brewed(homebrew))
        brewed._standard, brewed.homebrew = self.standard, homebrew
        return brewed

    def find(self, kind: str, name: str) -> Named | None:
        """The entry that goes by this name, however it is spelled."""
        return self._by_name[kind].get(fold_name(name))

    def searchable_details(self, entry: Named) -> list[Searchable]:
        """The specialties, spheres and the like that the entry can be taken with."""
        return [Searchable(label) for label in entry.search_labels]

    def references(self, entry: Named) -> Iterator[Reference]:
        yield from ()

    def faults(self) -> Iterator[Fault]:
        """What makes no sense among the entries. Homebrew is held to this as it comes in, and not
        again, so that a later release's fixtures can't shut a campaign out of its own rules."""
        yield from ()

    def _check_references(self) -> None:
        for entry in self.entries:
            for _, kind, key in self.references(entry):
                if key not in self.by_kind[kind]:
                    raise CatalogueError(f"{entry.name} names an unknown {kind}, “{key}”.")

    def _brewed(self, homebrew: Homebrew) -> Iterator[Named]:
        for spec in self.FILES.values():
            built_in, changes = self.by_kind[spec.kind], homebrew.get(spec.kind, {})
            yield from (entry for key, entry in built_in.items() if key not in changes)
            for key, fields in changes.items():
                original = built_in[key].model_dump(mode="json") if key in built_in else {}
                yield spec.model_validate({**original, **fields, "key": key})


def is_added(entry: Named) -> bool:
    return entry.key.startswith(ADDED)


def _by_name(entries: Iterable[Named]) -> dict[str, Named]:
    """An added entry keeps its name even if a later release gives it to a built-in one."""
    built_in: dict[str, Named] = {}
    added: dict[str, Named] = {}
    for entry in entries:
        found = added if is_added(entry) else built_in
        for name in (entry.name, *entry.aliases):
            if (first := found.setdefault(fold_name(name), entry)) is not entry:
                raise CatalogueError(f"“{name}” could mean {first.name} or {entry.name}.")
    return built_in | added

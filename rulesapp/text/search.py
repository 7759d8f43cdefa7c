"""Finding catalogue entries by the words that people type."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rulesapp.catalogue.entries import NamedEntries
from rulesapp.catalogue.spec import Named
from rulesapp.text.ranking import Searchable, rank_items, words_beyond

N = TypeVar("N", bound=Named)


@dataclass(frozen=True, slots=True)
class Match(Generic[N]):
    entry: N
    # The specialties, spheres, weapons or languages that the query names, best first.
    details: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return [f"{self.entry.name}: {detail}" for detail in self.details] or [self.entry.name]


def search_entries(entries: Iterable[N], query: str) -> list[N]:
    """The entries that match, best first. A blank query keeps them all."""
    return rank_items(entries, query, lambda entry: entry.searchable)


def search_with_details(
    catalogue: NamedEntries, entries: Iterable[N], query: str, *, strict: bool = False
) -> list[Match[N]]:
    """As `search_entries`, but "underworld" also finds Influence, and says which sphere it was."""
    found = rank_items(entries, query, lambda entry: _with_details(catalogue, entry), strict=strict)
    return [Match(entry, _details_named(catalogue, entry, query)) for entry in found]


def _with_details(catalogue: NamedEntries, entry: Named) -> Searchable:
    own = entry.searchable
    labels = [
        label
        for detail in catalogue.searchable_details(entry)
        for label in (detail.name, *detail.aliases, *detail.keywords)
    ]
    return own._replace(labels=(*labels, *own.labels))


def _details_named(catalogue: NamedEntries, entry: Named, query: str) -> tuple[str, ...]:
    """Words of the entry's own name don't count: "guns" does not ask for Machine Gun."""
    if not (rest := words_beyond(entry.name, query)):
        return ()
    details = rank_items(catalogue.searchable_details(entry), rest, lambda detail: detail)
    return tuple(detail.name for detail in details)

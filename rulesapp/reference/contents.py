"""One rulebook's reference: its sections, where it differs from the standard, and searching it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rulesapp.catalogue.spec import Named
from rulesapp.engine.protocol import Rulebook
from rulesapp.games import guide_to
from rulesapp.homebrew.differences import Difference, from_the_standard
from rulesapp.reference.articles import Article, Fact, Section, Topic
from rulesapp.text.names import nearest_name
from rulesapp.text.search import search_entries

DIFFERENCES = Section(
    "differences",
    "Differences",
    "All that this campaign has added, changed or withdrawn. The rest is as in the standard rules.",
    (),
)


class Hit(NamedTuple):
    section: Section
    article: Article
    difference: Difference | None


class Contents:
    def __init__(self, sections: Iterable[Section], differences: Iterable[Difference]) -> None:
        self.sections = {section.slug: section for section in sections}
        self._differences = {(d.kind, d.key.replace("_", "-")): d for d in differences}
        hits = [self._hit(s, article) for s in self.sections.values() for article in s.articles]
        self.different = [hit for hit in hits if hit.difference]
        self._entries = [_as_searchable(hit.article) for hit in hits]
        # By identity: two sections may use one key, and a spec cannot be hashed.
        self._hits = dict(zip(map(id, self._entries), hits, strict=True))

    def groups(self, section: Section) -> dict[str, list[Hit]]:
        """The section's articles by heading. With no headings they all stand under ""."""
        groups = section.groups or {"": list(section.articles)}
        return {name: [self._hit(section, it) for it in group] for name, group in groups.items()}

    def search(self, query: str) -> list[Hit]:
        return [self._hits[id(entry)] for entry in search_entries(self._entries, query)]

    def nearest_name(self, query: str) -> str | None:
        names = {name: e.name for e in self._entries for name in e.aliases}
        names |= {entry.name: entry.name for entry in self._entries}
        found = nearest_name(query, names)
        return names[found] if found else None

    def _hit(self, section: Section, article: Article) -> Hit:
        return Hit(section, article, self._differences.get((article.entry.kind, article.entry.key)))


@lru_cache(maxsize=32)
def contents_of(book: Rulebook) -> Contents:
    """Kept for as long as the rulebook is: changed rules make a new one."""
    differences = from_the_standard(book)
    own = [DIFFERENCES] if book.reviewed or differences else []
    return Contents([*guide_to(book.game).sections(book), *own], differences)


def _as_searchable(article: Article) -> Named:
    """A topic says most of what it has to say in its facts and its table."""
    entry = article.entry
    if not isinstance(entry, Topic):
        return entry
    cells = (cell for row in article.table.rows for cell in row) if article.table else ()
    summary = " ".join((entry.summary, *_fact_texts(article.facts), *cells))
    return entry.model_copy(update={"summary": summary})


def _fact_texts(facts: Iterable[Fact]) -> Iterator[str]:
    for fact in facts:
        yield from (fact.label, fact.text, *_fact_texts(fact.cases))

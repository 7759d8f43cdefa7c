"""One rulebook's reference: its sections, where it differs from the standard, and searching it."""

from functools import cache, cached_property, lru_cache
from html import unescape
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from rulesapp.catalogue.fixture_files import read_fixture
from rulesapp.catalogue.spec import Named
from rulesapp.engine.protocol import Rulebook
from rulesapp.games import guide_to
from rulesapp.homebrew.differences import Difference, from_the_standard
from rulesapp.reference.articles import Article, Section, Topic
from rulesapp.registry import PACKAGES
from rulesapp.text.names import nearest_name
from rulesapp.text.ranking import Searchable, rank_items

DIFFERENCES = Section(
    "differences",
    "Differences",
    "All that this campaign has added, changed or withdrawn. The rest is as in the standard rules.",
    (),
)


class PlacedArticle(NamedTuple):
    section: Section
    article: Article
    # This says how the rulebook differs from the standard one here, if it does.
    difference: Difference | None


class Contents:
    def __init__(self, book: Rulebook) -> None:
        guide, differences = guide_to(book.game), from_the_standard(book)
        sections = list(guide.sections(book))
        if book.reviewed or differences:
            sections.append(DIFFERENCES)
        self.sections = {section.slug: section for section in sections}
        self.topic_context = guide.topic_context(book)
        self._game = book.game
        self._differences = {(d.kind, d.key.replace("_", "-")): d for d in differences}
        self._placed = [self._place(s, article) for s in sections for article in s.articles]
        self.changed_articles = [each for each in self._placed if each.difference]

    def articles_by_heading(self, section: Section) -> dict[str, list[PlacedArticle]]:
        """In a section that has no headings, all the articles stand under ""."""
        groups = section.groups or {"": list(section.articles)}
        return {name: [self._place(section, it) for it in group] for name, group in groups.items()}

    def article_about(self, kind: str, key: str) -> PlacedArticle | None:
        for placed in self._placed:
            if (placed.article.entry.kind, placed.article.entry.key) == (kind, key):
                return placed
        return None

    def search(self, query: str) -> list[PlacedArticle]:
        found = rank_items(self._searchable, query, lambda pair: pair[1])
        return [placed for placed, _ in found]

    def nearest_name(self, query: str) -> str | None:
        entries = [placed.article.entry for placed in self._placed]
        names = {alias: entry.name for entry in entries for alias in entry.aliases}
        names |= {entry.name: entry.name for entry in entries}
        found = nearest_name(query, names)
        return names[found] if found else None

    def _place(self, section: Section, article: Article) -> PlacedArticle:
        entry = article.entry
        return PlacedArticle(section, article, self._differences.get((entry.kind, entry.key)))

    @cached_property
    def _searchable(self) -> list[tuple[PlacedArticle, Searchable]]:
        return [(placed, self._describe(placed.article.entry)) for placed in self._placed]

    def _describe(self, entry: Named) -> Searchable:
        """A topic has no summary, so all of its prose is searched."""
        if not isinstance(entry, Topic):
            return entry.searchable
        no_urls = {"section_urls": dict.fromkeys(self.sections, "")}
        html = render_to_string(entry.template, self.topic_context | no_urls)
        keywords = tuple(topic_keywords(self._game).get(entry.key, ()))
        return entry.searchable._replace(keywords=keywords, text=unescape(strip_tags(html)))


@cache
def topic_keywords(game: str) -> dict[str, list[str]]:
    return dict(read_fixture("reference/keywords")[PACKAGES[game]])


@lru_cache(maxsize=32)
def contents_of(book: Rulebook) -> Contents:
    """Changed rules make a new rulebook, so what is kept here is never out of date."""
    return Contents(book)

"""The reference's sections, and searching across them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.specs import Boon, Hitch, Skill, Sphere, TalentGroup
from rulesapp.jidian.terms import ATTRIBUTES
from rulesapp.names import nearest
from rulesapp.reference.articles import SLUGS, Article, Fact, path
from rulesapp.reference.basics import basics
from rulesapp.reference.challenges import challenges
from rulesapp.reference.fights import fights
from rulesapp.reference.house_rules import house_rule_articles
from rulesapp.reference.mishaps import mishaps
from rulesapp.reference.skills import skill_article
from rulesapp.reference.traits import sphere_article, talent_article, trait_article
from rulesapp.search import search
from rulesapp.spec import Named

PLAY = "play"


@dataclass(frozen=True, slots=True)
class Section:
    slug: str
    title: str
    lead: str
    articles: tuple[Article, ...]
    # A long section is shown under these headings.
    groups: dict[str, list[Article]] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return path(self.slug)


class Hit(NamedTuple):
    section: Section
    article: Article


class Contents:
    def __init__(self, sections: Iterable[Section]) -> None:
        self.sections = {section.slug: section for section in sections}
        hits = [Hit(s, article) for s in self.sections.values() for article in s.articles]
        self._entries = [_searched(hit) for hit in hits]
        # By identity: two sections may use one key, and a spec cannot be hashed.
        self._hits = dict(zip(map(id, self._entries), hits, strict=True))

    def search(self, query: str) -> list[Hit]:
        return [self._hits[id(entry)] for entry in search(self._entries, query)]

    def nearest_name(self, query: str) -> str | None:
        names = {name: e.name for e in self._entries for name in e.aliases}
        names |= {entry.name: entry.name for entry in self._entries}
        found = nearest(query, names)
        return names[found] if found else None


@lru_cache(maxsize=32)
def contents_of(book: Rulebook) -> Contents:
    """Kept for as long as the rulebook is: changed rules make a new one."""
    return Contents(_sections(book))


def _sections(book: Rulebook) -> Iterator[Section]:
    catalogue = book.catalogue
    yield Section("", "Basics", "How a character is made, and how it grows.", tuple(basics(book)))
    yield Section(
        PLAY,
        "Play",
        "How a challenge, a fight or a mishap is settled. A character's play screen does the sums.",
        (*challenges(catalogue), *fights(catalogue), *mishaps(catalogue)),
    )
    skills = {key: skill_article(book, skill) for key, skill in catalogue.skills.items()}
    by_attribute: dict[str, list[Article]] = {name: [] for name in ATTRIBUTES}
    for key, article in skills.items():
        by_attribute[catalogue.skills[key].attributes[0]].append(article)
    yield Section(
        SLUGS[Skill],
        "Skills",
        "What you have learned to do, listed under the attribute that you roll it with.",
        tuple(skills.values()),
        {name: articles for name, articles in by_attribute.items() if articles},
    )
    yield Section(
        SLUGS[Boon],
        "Boons",
        "Gifts, friends and advantages, bought with CP. A repeatable one can be taken again for "
        "someone or something else.",
        tuple(trait_article(book, boon) for boon in catalogue.boons.values()),
    )
    yield Section(
        SLUGS[Hitch],
        "Hitches",
        "Flaws and troubles, which give you CP up to the hitch cap.",
        tuple(trait_article(book, hitch) for hitch in catalogue.hitches.values()),
    )
    yield Section(
        SLUGS[TalentGroup],
        "Talents",
        "A talent group is a knack for several related skills, trained or not. Where you "
        "pick a skill that needs a specialty, you pick just one of them.",
        tuple(talent_article(book, group) for group in catalogue.talents.values()),
    )
    yield Section(
        SLUGS[Sphere],
        "Spheres",
        "The parts of society in which you can buy the Influence boon.",
        tuple(map(sphere_article, catalogue.spheres.values())),
    )
    yield Section(
        "house-rules",
        "House rules",
        "The book leaves most of these numbers out. Those marked “house rule” are ours and not "
        "its authors'. A campaign can change any of them.",
        tuple(house_rule_articles(book.rules)),
    )


def _searched(hit: Hit) -> Named:
    """The basics and the procedures say most of what they have to say in their facts."""
    entry = hit.article.entry
    if hit.section.slug not in ("", PLAY):
        return entry
    summary = " ".join((entry.summary, *_texts(hit.article.facts)))
    return entry.model_copy(update={"summary": summary})


def _texts(facts: Iterable[Fact]) -> Iterator[str]:
    for fact in facts:
        yield from (fact.label, fact.text, *_texts(fact.cases))

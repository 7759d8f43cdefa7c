"""The records that a game's reference is made of: sections of articles, which list facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from rulesapp.catalogue.spec import Named
from rulesapp.text.phrasing import level_as_dots


class Link(NamedTuple):
    label: str
    # These are a section's slug and, if the link is to one of its articles, that article's key.
    section: str
    anchor: str = ""


class PriceStep(NamedTuple):
    level: int
    dots: str
    price: str
    label: str


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    text: str = ""
    links: tuple[Link, ...] = ()
    steps: tuple[PriceStep, ...] = ()
    cases: tuple["Fact", ...] = ()

    @property
    def plain(self) -> str:
        links = ", ".join(link.label for link in self.links)
        parts = (f"{self.label}:", self.text, links, *(case.plain for case in self.cases))
        return " ".join(filter(None, parts))


class Topic(Named):
    """What an article of prose is about, such as falling."""

    kind: ClassVar[str] = "topic"

    summary: str = ""
    # This names the partial that holds the prose.
    template: str


@dataclass(frozen=True, slots=True)
class Article:
    entry: Named
    facts: tuple[Fact, ...] = ()
    tags: tuple[str, ...] = ()
    price: str = ""
    # This marks the price as a house rule, or the whole article if it has no price.
    house_rule: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    slug: str
    title: str
    lead: str
    articles: tuple[Article, ...]
    # A long section is shown under these headings.
    groups: dict[str, list[Article]] = field(default_factory=dict)


def topic_articles(template: str, aliases: Mapping[str, tuple[str, ...]]) -> tuple[Article, ...]:
    """Return an article for each name. Its prose is the template's partial of that name's key."""
    articles = []
    for name, others in aliases.items():
        key = name.lower().replace(" ", "-")
        topic = Topic(key=key, name=name, aliases=others, template=f"{template}#{key}")
        articles.append(Article(topic))
    return tuple(articles)


def price_steps(
    prices: Sequence[int], unit: str, labels: Sequence[str] = ()
) -> tuple[PriceStep, ...]:
    return tuple(
        PriceStep(
            level,
            level_as_dots(level, len(prices)),
            f"{price} {unit}",
            labels[level - 1] if labels else "",
        )
        for level, price in enumerate(prices, start=1)
    )

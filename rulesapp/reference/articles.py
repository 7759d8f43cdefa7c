"""What the reference is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from rulesapp.catalogue.spec import Named
from rulesapp.text.phrasing import level_as_dots


class Link(NamedTuple):
    label: str
    # Within the reference, relative to its base URL.
    url: str


class Step(NamedTuple):
    level: int
    dots: str
    price: str
    label: str


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    text: str = ""
    house_rule: bool = False
    links: tuple[Link, ...] = ()
    steps: tuple[Step, ...] = ()
    cases: tuple["Fact", ...] = ()

    @property
    def plain(self) -> str:
        links = ", ".join(link.label for link in self.links)
        parts = (f"{self.label}:", self.text, links, *(case.plain for case in self.cases))
        return " ".join(filter(None, parts))


class Table(NamedTuple):
    headings: tuple[str, ...]
    # The first cell of a row is its heading.
    rows: tuple[tuple[str, ...], ...]


class Topic(Named):
    """What an article is about, when that is no entry of the catalogue."""

    kind: ClassVar[str] = "topic"


@dataclass(frozen=True, slots=True)
class Article:
    entry: Named
    facts: tuple[Fact, ...] = ()
    marks: tuple[str, ...] = ()
    price: str = ""
    # Said of the price, or of the whole article where it has none.
    house_rule: bool = False
    table: Table | None = None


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
        return section_path(self.slug)


def topic_article(
    name: str, summary: str, facts: Iterable[Fact], *aliases: str, table: Table | None = None
) -> Article:
    entry = Topic(key=name.lower().replace(" ", "-"), name=name, summary=summary, aliases=aliases)
    return Article(entry, tuple(facts), table=table)


def section_path(slug: str) -> str:
    return f"{slug}/" if slug else ""


def price_steps(prices: Sequence[int], unit: str, labels: Sequence[str] = ()) -> tuple[Step, ...]:
    return tuple(
        Step(
            level,
            level_as_dots(level, len(prices)),
            f"{price} {unit}",
            labels[level - 1] if labels else "",
        )
        for level, price in enumerate(prices, start=1)
    )

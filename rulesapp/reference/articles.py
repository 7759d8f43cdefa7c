"""What the reference is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesapp.jidian.specs import Boon, Hitch, Skill, Sphere, TalentGroup, Trait
from rulesapp.spec import Named
from rulesapp.totals import MINUS

SLUGS = {
    Skill: "skills",
    Boon: "boons",
    Hitch: "hitches",
    TalentGroup: "talents",
    Sphere: "spheres",
}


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


@dataclass(frozen=True, slots=True)
class Article:
    entry: Named
    facts: tuple[Fact, ...] = ()
    marks: tuple[str, ...] = ()
    price: str = ""
    # Said of the price, or of the whole article where it has none.
    house_rule: bool = False


def topic(name: str, summary: str, facts: Iterable[Fact], *aliases: str) -> Article:
    key = name.lower().replace(" ", "-")
    return Article(Named(key=key, name=name, summary=summary, aliases=aliases), tuple(facts))


def path(slug: str) -> str:
    return f"{slug}/" if slug else ""


def link_to(entry: Skill | Trait | TalentGroup, remark: str = "") -> Link:
    return Link(f"{entry.name} {remark}".strip(), f"{path(SLUGS[type(entry)])}#{entry.key}")


def ladder(prices: Sequence[int], unit: str, labels: Sequence[str] = ()) -> tuple[Step, ...]:
    return tuple(
        Step(
            level,
            "●" * level + "○" * (len(prices) - level),
            f"{price} {unit}",
            labels[level - 1] if labels else "",
        )
        for level, price in enumerate(prices, start=1)
    )


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", MINUS) if amount else "0"


def span(numbers: Iterable[int]) -> str:
    """The one number, or the range from lowest to highest."""
    low, *rest = sorted(set(numbers))
    return f"{low}–{rest[-1]}" if rest else str(low)

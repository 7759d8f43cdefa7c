"""The sections of the percentile game's reference."""

from collections.abc import Iterator

from rulesapp.percentile.catalogue.specs import FAMILIES
from rulesapp.percentile.reference import topics
from rulesapp.percentile.reference.skills import SLUG, fields_in_words, skill_article
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import Difficulty
from rulesapp.reference.articles import Article, Fact, Section
from rulesapp.reference.games import Guide
from rulesapp.reference.house_rules import house_rule_section


def _guide_sections(book: Rulebook) -> Iterator[Section]:
    yield Section("", "Basics", "What a character is made of.", topics.BASICS)
    lead = "How a check is settled. A character's play screen does the sums."
    yield Section("play", "Play", lead, topics.PLAY)
    yield Section("growth", "Growth", "How a skill gets better.", topics.GROWTH)
    articles = []
    by_family: dict[str, list[Article]] = {family: [] for family in FAMILIES}
    for skill in book.catalogue.skills.values():
        articles.append(skill_article(book, skill))
        by_family[skill.family].append(articles[-1])
    lead = "Each with the attribute that it trains by, where it starts, and what a raise costs."
    yield Section(SLUG, "Skills", lead, tuple(articles), by_family)
    yield house_rule_section(book.rules, _numbers_fact)


def _numbers_fact(name: str, numbers: tuple[int, ...]) -> Fact:
    if name == "attribute_range":
        return Fact("Each attribute", "From {} to {}.".format(*numbers))
    pairs = zip(Difficulty, numbers, strict=True)
    return Fact("What counts", cases=tuple(Fact(each.label, f"{n}%") for each, n in pairs))


GUIDE = Guide[Rulebook](
    sections=_guide_sections,
    topic_context=topics.topic_context,
    particulars=fields_in_words,
    authors="Ingvar",
    site_name="games.hexapodia.net",
    site_url="http://games.hexapodia.net/unnamed/",
    search_examples="“lock” or “shelter”",
)

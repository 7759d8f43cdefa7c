"""The sections of Ji Dian Station's reference."""

from collections.abc import Iterator

from rulesapp.jidian.catalogue.specs import Boon, Hitch, Skill, Sphere, TalentGroup
from rulesapp.jidian.reference import topics
from rulesapp.jidian.reference.links import SLUGS
from rulesapp.jidian.reference.particulars import fields_in_words
from rulesapp.jidian.reference.skills import skill_article
from rulesapp.jidian.reference.traits import sphere_article, talent_article, trait_article
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.terms import ATTRIBUTES
from rulesapp.reference.articles import Article, Fact, Section, price_steps
from rulesapp.reference.games import Guide
from rulesapp.reference.house_rules import house_rule_section


def _guide_sections(book: Rulebook) -> Iterator[Section]:
    catalogue = book.catalogue
    yield Section("", "Basics", "How a character is made, and how it grows.", topics.BASICS)
    yield Section(
        "play",
        "Play",
        "How a challenge, a fight or a mishap is settled. A character's play screen does the sums.",
        topics.CHALLENGES + topics.FIGHTS + topics.MISHAPS,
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
    yield house_rule_section(book.rules, _prices_fact)


def _prices_fact(name: str, prices: tuple[int, ...]) -> Fact:
    unit = "XP" if name.endswith("_xp") else "CP"
    return Fact("Each level costs", steps=price_steps(prices, unit))


GUIDE = Guide[Rulebook](
    sections=_guide_sections,
    topic_context=topics.topic_context,
    particulars=fields_in_words,
    authors="its authors",
    site_name="jidianstation.org",
    site_url="http://www.jidianstation.org/",
    search_examples="“lock” or “lie”",
)

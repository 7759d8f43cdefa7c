"""Articles on what a character is made of."""

from collections.abc import Iterator

from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.dice import ATTRIBUTE_DICE
from rulesapp.percentile.reference.skills import links_to, links_to_tagged
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import ATTRIBUTES, TOP_LEVEL, TOP_PERCENT
from rulesapp.reference.articles import Article, Fact, Link, Table, topic_article
from rulesapp.reference.house_rules import is_house_rule
from rulesapp.text.names import list_in_words


def basic_articles(book: Rulebook) -> Iterator[Article]:
    yield _creation_article(book)
    yield _attributes_article(book)
    yield _kinds_of_skill(book)
    yield _weapons_article(book)
    yield _languages_article(book)


def level_table(book: Rulebook, skill: Skill) -> Table:
    levels = (each for each in book.catalogue.levels.values() if each.skill == skill.key)
    rows = sorted((str(each.level), each.summary) for each in levels)
    return Table(("Level", "What it means"), tuple(rows))


def _creation_article(book: Rulebook) -> Article:
    facts = (
        Fact("To spend", f"{book.rules.initial_xp} initial xp, on any skills.", house_rule=True),
        Fact(
            "Each raise",
            "Roll its dice, or take the expected value.",
            links=(Link("The increment table", "growth/#raises"),),
        ),
        Fact("A roll is kept", "Take a raise back and buy it again, and you get the same result."),
        Fact("Left over", "Initial xp that you haven't spent is lost when you finish."),
        Fact("Approval", "In a campaign, the GM looks the character over before it plays."),
    )
    summary = "Set your attributes, name your native languages, and then raise skills."
    return topic_article("Character creation", summary, facts, "Initial xp")


def _attributes_article(book: Rulebook) -> Article:
    low, high = book.rules.attribute_range
    facts = (
        Fact("Each runs", f"From {low} to {high}. Type it or roll {ATTRIBUTE_DICE}.", True),
        Fact("Two together", "A skill that names two uses their average, rounded half up."),
    )
    summary = (
        f"{list_in_words(ATTRIBUTES)}. They set where many skills "
        "start, and how far training can take "
        "them."
    )
    return topic_article("Attributes", summary, facts, *ATTRIBUTES)


def _kinds_of_skill(book: Rulebook) -> Article:
    knowledge = (skill for skill in book.catalogue.skills.values() if skill.knowledge)
    facts = (
        Fact("Rolled", f"A percentage, up to {TOP_PERCENT}."),
        Fact("Knowledge", f"A level, up to {TOP_LEVEL}.", links=links_to(knowledge)),
        Fact("Base", "What you have in a skill before any raise. It is free."),
        Fact("Cost", "The xp for one raise. A knowledge skill gets dearer as it rises."),
    )
    summary = "Everyone has every skill, at its base at least. Each keeps xp of its own."
    return topic_article("Kinds of skill", summary, facts)


def _weapons_article(book: Rulebook) -> Article:
    start = "Its group's base." if book.rules.weapon_base_counts else "0%."
    groups = (skill for skill in book.catalogue.skills.values() if skill.is_group)
    facts = (
        Fact("The groups", links=links_to(groups)),
        Fact("Your chance", f"The group plus the weapon, which may pass {TOP_PERCENT}%."),
        Fact("A weapon starts at", start, is_house_rule(book.rules, "weapon_base_counts")),
        Fact("A weapon's cost", "1 xp below its group's."),
        Fact(
            "Stripping or cleaning",
            "Roll your chance with the weapon or this skill, whichever is better. The xp goes to "
            "the one that you rolled.",
            links=links_to_tagged(book, "upkeep"),
        ),
    )
    summary = "A group covers a whole family of weapons. Each weapon in it is raised separately."
    return topic_article("Weapon groups", summary, facts, "Specific weapons")


def _languages_article(book: Rulebook) -> Article:
    skill = book.catalogue.language
    facts = (
        Fact("Native", f"Starts at level {skill.native_base}."),
        Fact("Any other", f"Starts at level {skill.base}.", links=links_to([skill])),
    )
    summary = "Every language is a knowledge skill by itself."
    return topic_article(
        "Languages", summary, facts, "Language table", table=level_table(book, skill)
    )

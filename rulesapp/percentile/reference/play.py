"""Articles on checks, and on what changes their chances."""

from collections.abc import Iterator

from rulesapp.percentile.dice import D100
from rulesapp.percentile.play.attempts import (
    ALWAYS_FAILS,
    ALWAYS_SUCCEEDS,
    PERFECT_XP_DIE,
    faces_in_words,
)
from rulesapp.percentile.reference.basics import level_table
from rulesapp.percentile.reference.skills import links_to, links_to_tagged
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import Difficulty
from rulesapp.reference.articles import Article, Fact, Table, topic_article

EXAMPLE_SKILL = 56


def play_articles(book: Rulebook) -> Iterator[Article]:
    yield _checks_article(book)
    yield _difficulty_article(book)
    yield _earning_article()
    yield _knowledge_article(book)
    yield _suits_article(book)
    if skill := book.catalogue.tagged("zero-g"):
        facts = (
            Fact("Your level in", links=links_to([skill])),
            Fact("It bears on", links=links_to_tagged(book, "combat")),
        )
        summary = "Weightless, how well you move decides how well you can fight and dodge."
        yield topic_article(
            "Zero-G", summary, facts, "Micro-gravity", table=level_table(book, skill)
        )


def _checks_article(book: Rulebook) -> Article:
    rows = (
        (
            faces_in_words(ALWAYS_SUCCEEDS),
            (
                "A success, whatever the chance. Roll again: perfect if that is within the "
                "unmodified skill, and special if not."
            ),
        ),
        (
            faces_in_words(range(ALWAYS_SUCCEEDS.stop, ALWAYS_FAILS.start)),
            "A success at or under the chance, and a failure over it.",
        ),
        (
            faces_in_words(ALWAYS_FAILS),
            (
                "A failure. Roll again: a fumble if that is over the unmodified skill, or if both "
                "rolls are 00."
            ),
        ),
    )
    facts = (
        Fact(
            "Unseen",
            "The GM may roll for you and keep the result back. Its xp comes when it is revealed.",
            links=links_to_tagged(book, "unseen"),
        ),
    )
    summary = f"When you act under pressure, roll {D100} and hope for a low number."
    table = Table(("Roll", "Result"), rows)
    return topic_article(
        "Checks", summary, facts, "Dice", "Perfect", "Special", "Fumble", table=table
    )


def _difficulty_article(book: Rulebook) -> Article:
    rows = tuple(
        (each.label, book.rules.times(each), f"{book.modified(EXAMPLE_SKILL, each)}%")
        for each in Difficulty
    )
    facts = (
        Fact("The multipliers", "Only the standard one for Hard is the author's.", house_rule=True),
        Fact("More than one", "Multiply by each, and round once at the end."),
    )
    summary = "Your chance is the skill times the difficulty, rounded half up."
    table = Table(("Difficulty", "Times", f"{EXAMPLE_SKILL}% becomes"), rows)
    return topic_article("Difficulty", summary, facts, "Modifiers", table=table)


def _earning_article() -> Article:
    facts = (
        Fact("A success", "1 xp, once for each skill on each game day."),
        Fact("A perfect", f"{PERFECT_XP_DIE}+1 xp every time. It counts as that day's xp too."),
        Fact("With a weapon", "The xp is that weapon's, and not its group's."),
    )
    summary = "A rolled skill earns xp by being used, and the xp stays with that skill."
    return topic_article("Earning xp", summary, facts, "Experience")


def _knowledge_article(book: Rulebook) -> Article:
    rolled = (skill for skill in book.catalogue.skills.values() if skill.multiples)
    facts = (
        Fact("Can be rolled", "At an attribute times the level.", links=links_to(rolled)),
        Fact("Xp", "Such a check earns none."),
    )
    summary = "Mostly the level says what you can do, and nobody rolls."
    return topic_article("Knowledge checks", summary, facts)


def _suits_article(book: Rulebook) -> Article:
    facts = (
        Fact("Built-in guns", "Roll the suit's skill alone.", links=links_to_tagged(book, "suit")),
        Fact(
            "Close combat",
            "If the suit's skill is below the weapon's group, roll the suit's plus half of the "
            "weapon's own, rounded down. If not, roll as usual.",
            links=links_to_tagged(book, "close-combat"),
        ),
    )
    summary = "In powered armour you fight no better than you handle the suit."
    return topic_article("Combat suits", summary, facts)

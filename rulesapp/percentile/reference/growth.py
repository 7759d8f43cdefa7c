"""Articles on spending xp, and on the ways to get it outside a check."""

from collections.abc import Iterator

from rulesapp.percentile.play.training import CHECKS_A_WEEK, KNOWLEDGE_TIMES
from rulesapp.percentile.purchases.experience import GUIDE_FOR_ALL, GUIDE_FOR_ONE, WEAPON_XP_FOR_ONE
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.skills import TRAINING_LIMIT_TIMES
from rulesapp.percentile.terms import Regime
from rulesapp.reference.articles import Article, Fact, Table, topic_article
from rulesapp.text.phrasing import range_in_words


def growth_articles(book: Rulebook) -> Iterator[Article]:
    yield _raises_article(book)
    yield _knowledge_article(book)
    yield _training_article(book)
    yield _bonus_article()
    yield _conversion_article()


def _raises_article(book: Rulebook) -> Article:
    rows = tuple(
        (f"{range_in_words((band.low, band.high))}%", band.roll, str(band.expected))
        for band in book.catalogue.increments
    )
    facts = (
        Fact("The expected value", "Only a new character may take it. In play you always roll."),
        Fact("Time", "A raise in play stands for a week of rest."),
    )
    summary = "Pay a rolled skill's cost from its own xp. The better you are, the less it adds."
    table = Table(("Skill before", "Adds", "Expected"), rows)
    return topic_article("Raises", summary, facts, "Increment table", "Levelling", table=table)


def _knowledge_article(book: Rulebook) -> Article:
    rows = tuple(
        (range_in_words((band.low, band.high)), f"Cost × {band.times}")
        for band in book.catalogue.knowledge_prices
    )
    facts = (Fact("Paid with", "Initial xp at creation. After that, training xp or bonus xp."),)
    summary = "A knowledge skill rises by one level at a time, with no dice."
    table = Table(("Level before", "Price"), rows)
    return topic_article("Knowledge levels", summary, facts, "Knowledge table", table=table)


def _training_article(book: Rulebook) -> Article:
    rows = tuple(
        (each.label.capitalize(), f"{each.difficulty.label}, {book.rules.times(each.difficulty)}")
        for each in Regime
    )
    facts = (
        Fact("As the only pupil", "That counts as having a fine coach."),
        Fact(
            "Roll against",
            "The skill or its attribute, whichever is higher. For a knowledge skill, "
            f"{KNOWLEDGE_TIMES} × the attribute. Nothing is perfect or special.",
        ),
        Fact(
            "The limit",
            f"Training xp takes a rolled skill no higher than {TRAINING_LIMIT_TIMES} × its "
            "attribute. Other xp can go past that.",
        ),
    )
    summary = f"Each week gives {CHECKS_A_WEEK} checks, and each success gives the skill 1 xp."
    return topic_article(
        "Training", summary, facts, "Practice", table=Table(("How", "Difficulty"), rows)
    )


def _bonus_article() -> Article:
    facts = (
        Fact(
            "In one session",
            f"The book suggests at most {GUIDE_FOR_ONE} for a player, and {GUIDE_FOR_ALL} for the "
            "whole table.",
        ),
    )
    return topic_article(
        "Bonus xp", "A gift from the GM, which you put on any skill you like.", facts
    )


def _conversion_article() -> Article:
    facts = (Fact("Training xp", "If any of it came from training, so does what it makes."),)
    summary = f"{WEAPON_XP_FOR_ONE} xp of a weapon make 1 xp of its group. It never goes back."
    return topic_article("Converting xp", summary, facts, "Conversion")

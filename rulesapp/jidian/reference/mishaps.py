"""Articles on falls, water and lack of air."""

from collections.abc import Iterator

from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.play import hazards
from rulesapp.jidian.play.challenges import STANDARD_SKILL_DIFFICULTY
from rulesapp.jidian.reference.skills import with_role
from rulesapp.reference.articles import Article, Fact, topic_article


def mishap_articles(catalogue: Catalogue) -> Iterator[Article]:
    yield _falling_article(catalogue)
    yield _deep_water(catalogue)
    yield _breath_article(catalogue)


def _falling_article(catalogue: Catalogue) -> Article:
    facts = (
        Fact("Hard ground", f"Feet ÷ {hazards.HARD_FEET_PER_POINT}, rounded up."),
        Fact("Soft ground", f"Yards ÷ {hazards.SOFT_YARDS_PER_POINT}, rounded down."),
        Fact(
            "Water",
            f"Soft if you then win a roll at difficulty {STANDARD_SKILL_DIFFICULTY}, and otherwise "
            "hard.",
            links=with_role(catalogue, "swims"),
        ),
        Fact(
            "Breaking the fall",
            f"Win a roll at difficulty {STANDARD_SKILL_DIFFICULTY} to take off "
            f"{hazards.BROKEN_FALL_YARDS} yards.",
            links=with_role(catalogue, "breaks_falls"),
        ),
        Fact(
            "The limit", f"Of what is left, no more than {hazards.LONGEST_FALL_YARDS} yards count."
        ),
    )
    summary = "The ground makes a damage roll against you, and the distance sets its modifier."
    return topic_article("Falling", summary, facts)


def _deep_water(catalogue: Catalogue) -> Article:
    facts = (
        Fact(
            "Roll",
            f"On going in, then every {hazards.SWIM_EVERY_MINUTES} minutes. Use Vigor if that is "
            "higher than the skill.",
            links=with_role(catalogue, "swims"),
        ),
        Fact(
            "The difficulty",
            f"The book names none, so use the usual {STANDARD_SKILL_DIFFICULTY} for a skill.",
        ),
        Fact(
            "On a failure",
            f"You go under and lose {hazards.SWIM_FAILURE_SUBDUAL} Subdual. Try again every "
            f"{hazards.SWIM_RETRY_SECONDS} seconds.",
        ),
        Fact(
            "Back at the surface",
            f"Pass one more roll after {hazards.SWIM_RECOVERY_MINUTES} minute to return to the "
            "usual pace.",
        ),
        Fact(
            "Out of Subdual",
            f"You black out. Others have {hazards.RESCUE_MINUTES} minutes to pull you out and "
            "treat you.",
            links=with_role(catalogue, "heals"),
        ),
    )
    summary = "Swimming calls for rolls once you are out of your depth."
    return topic_article("Deep water", summary, facts, "Drowning")


def _breath_article(catalogue: Catalogue) -> Article:
    facts = (
        *(Fact(effort, f"{seconds} seconds.") for effort, seconds in hazards.BREATH.items()),
        *(Fact(name, f"× {times}.") for name, times in hazards.LUNGFULS.items() if times != 1),
        Fact(
            "With a successful roll",
            f"× {hazards.BREATH_CONTROL}.",
            links=with_role(catalogue, "holds_breath"),
        ),
    )
    summary = "Each point of Vigor lasts you this long."
    return topic_article("Holding your breath", summary, facts)

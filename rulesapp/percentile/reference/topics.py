"""The articles whose prose is in templates/rules/percentile, and the values that it quotes."""

from typing import Any, get_args

from rulesapp.percentile import dice, terms
from rulesapp.percentile.catalogue.specs import Tag
from rulesapp.percentile.play import attempts, training
from rulesapp.percentile.play.attempts import ALWAYS_FAILS, ALWAYS_SUCCEEDS, faces_in_words
from rulesapp.percentile.purchases import experience
from rulesapp.percentile.reference.skills import links_to
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.skills import TRAINING_LIMIT_TIMES
from rulesapp.reference.articles import topic_articles

EXAMPLE_SKILL = 56

BASICS = topic_articles(
    "rules/percentile/basics.html",
    {
        "Character creation": ("Initial xp",),
        "Attributes": terms.ATTRIBUTES,
        "Kinds of skill": (),
        "Weapon groups": ("Specific weapons",),
        "Languages": ("Language table",),
    },
)
PLAY = topic_articles(
    "rules/percentile/play.html",
    {
        "Checks": ("Dice", "Perfect", "Special", "Fumble"),
        "Difficulty": ("Modifiers",),
        "Earning xp": ("Experience",),
        "Knowledge checks": (),
        "Combat suits": (),
        "Zero-G": ("Micro-gravity",),
    },
)
GROWTH = topic_articles(
    "rules/percentile/growth.html",
    {
        "Raises": ("Increment table", "Levelling"),
        "Knowledge levels": ("Knowledge table",),
        "Training": ("Practice",),
        "Bonus xp": (),
        "Converting xp": ("Conversion",),
    },
)


def topic_context(book: Rulebook) -> dict[str, Any]:
    catalogue, rules = book.catalogue, book.rules
    skills, levels = catalogue.skills.values(), catalogue.levels.values()
    zero_g = next(skill for skill in skills if "zero-g" in skill.tags)
    return {
        # The prose quotes the constants of these modules, so it cannot disagree with the engine.
        "attempts": attempts,
        "dice": dice,
        "experience": experience,
        "terms": terms,
        "training": training,
        # The rest are values.
        "rules": rules,
        "catalogue": catalogue,
        "training_limit_times": TRAINING_LIMIT_TIMES,
        "low_rolls": faces_in_words(ALWAYS_SUCCEEDS),
        "middle_rolls": faces_in_words(range(ALWAYS_SUCCEEDS.stop, ALWAYS_FAILS.start)),
        "high_rolls": faces_in_words(ALWAYS_FAILS),
        "example_skill": EXAMPLE_SKILL,
        "difficulties": [
            (each, rules.times(each), book.modified(EXAMPLE_SKILL, each))
            for each in terms.Difficulty
        ],
        "regimes": [(each, rules.times(each.difficulty)) for each in terms.Regime],
        "language_levels": [each for each in levels if each.skill == catalogue.language.key],
        "zero_g_levels": [each for each in levels if each.skill == zero_g.key],
        "language_links": links_to([catalogue.language]),
        "knowledge_skills": links_to(skill for skill in skills if skill.knowledge),
        "rolled_knowledge_skills": links_to(skill for skill in skills if skill.multiples),
        "weapon_groups": links_to(skill for skill in skills if skill.is_group),
        # A template cannot look up a name that has a hyphen in it.
        "tagged": {
            tag.replace("-", "_"): links_to(skill for skill in skills if tag in skill.tags)
            for tag in get_args(Tag)
        },
    }

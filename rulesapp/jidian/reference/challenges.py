"""Articles on rolling the dice, and on dealing with people and money."""

from collections.abc import Iterator

from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.play import challenges as dice
from rulesapp.jidian.play import checks, modifiers, money
from rulesapp.jidian.reference.links import link_to
from rulesapp.jidian.reference.skills import with_role
from rulesapp.jidian.sheet.stats import BASE_HERO_POINTS
from rulesapp.reference.articles import Article, Fact, topic_article
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import with_sign


def challenge_articles(catalogue: Catalogue) -> Iterator[Article]:
    yield _challenges_article()
    yield _odds_article()
    yield _modifiers_article(catalogue)
    yield _hero_points()
    yield _hitch_checks()
    yield _resisting_article(catalogue)
    yield _haggling_article()
    yield _investing_article(catalogue)


def _challenges_article() -> Article:
    criticals = (
        Fact(
            f"A {verdict.replace('_', ' ')}",
            f"{action} on the Action Die with {difficulty} on the other, whatever the totals.",
        )
        for (action, difficulty), verdict in dice.CRITICALS.items()
    )
    facts = (
        Fact("Your side", "The Action Die, your attribute or skill total, and any modifiers."),
        Fact("The other side", "The Difficulty Die and the difficulty."),
        Fact("Who wins", "The higher side. A tie is yours."),
        Fact("Successes", "The margin by which you won. A tie has none."),
        Fact(
            "The usual difficulty",
            f"{dice.STANDARD_ATTRIBUTE_DIFFICULTY} for an attribute alone, "
            f"{dice.STANDARD_SKILL_DIFFICULTY} for a skill.",
        ),
        *criticals,
    )
    summary = (
        "When acting it out can't settle something, throw two dice where everyone can see: a "
        "light one, the Action Die, and a dark one, the Difficulty Die."
    )
    return topic_article("Challenges", summary, facts, "Dice", "Criticals", "Difficulty")


def _odds_article() -> Article:
    ends = {dice.NETS[0]: " or less", dice.NETS[-1]: " or more"}
    facts = (
        Fact(
            with_sign(net) + ends.get(net, ""),
            f"{dice.chance_in_words(net)}, or {dice.winning_rolls(net)} in {len(dice.EVERY_ROLL)}.",
        )
        for net in reversed(dice.NETS)
    )
    summary = "Take the difficulty from your total. Criticals keep anything from being certain."
    return topic_article("Odds", summary, facts, "Chance")


def _modifiers_article(catalogue: Catalogue) -> Article:
    aim = modifiers.AIM_PER_ROUND
    facts = (
        Fact("Off hand", f"{with_sign(modifiers.OFF_HAND)}, unless a boon spares you."),
        Fact(
            "Aiming",
            f"{with_sign(aim)} on a ranged attack for each round of it, up to "
            f"{with_sign(aim * modifiers.MOST_ROUNDS_OF_AIM)}.",
        ),
        Fact(
            "A helper",
            f"{with_sign(modifiers.PER_HELPER)}, if staff agree. "
            "It takes the helper's whole round.",
        ),
        Fact(
            "More helpers",
            "As many as your level in the skill being rolled, if you are trained to lead.",
            links=with_role(catalogue, "leads"),
        ),
        Fact("Boons and hitches", "Those that depend on the moment count only when you tick them."),
    )
    summary = "A point off your total and a point on the difficulty come to the same thing."
    return topic_article("Modifiers", summary, facts, "Off hand", "Aiming", "Helpers", "Assisting")


def _hero_points() -> Article:
    facts = (
        Fact("You have", f"{BASE_HERO_POINTS}, or more with a boon. Staff refresh them each game."),
        Fact("One buys", "A bare success or a bare failure in place of a roll, with no margin."),
        Fact("Or cancels", "Someone else's Hero Point. Both are then spent."),
    )
    summary = "A way to overrule the dice, in live scenes only."
    return topic_article("Spending Hero Points", summary, facts)


def _hitch_checks() -> Article:
    facts = (
        Fact(
            "The roll",
            f"Resolve against {dice.STANDARD_ATTRIBUTE_DIFFICULTY}, or as the hitch says.",
        ),
        Fact("The cap", f"No more than {checks.HIGHEST_RESOLVE} of your Resolve counts."),
        Fact("Wounds and helpers", "Make no difference here."),
    )
    summary = (
        "Some hitches let you roll to hold out. Do so often, and staff may have you buy it off."
    )
    return topic_article("Hitch checks", summary, facts, "Resisting a hitch")


def _resisting_article(catalogue: Catalogue) -> Article:
    skills = catalogue.skills
    answers = tuple(
        Fact(
            skill.name, f"Answers {list_in_words(skills[key].name for key in skill.play.resists)}."
        )
        for skill in skills.values()
        if skill.play.resists
    )
    social = tuple(link_to(skill) for skill in skills.values() if "social" in skill.tags)
    facts = (
        Fact("Their difficulty", "Your total in a fitting skill, or your Resolve if it is higher."),
        Fact("What fits", "A social skill answers itself. Staff may allow others.", cases=answers),
        Fact("The social skills", links=social),
    )
    summary = "Play it out if you can. If you can't agree, the one persuading rolls."
    return topic_article("Resisting social skills", summary, facts)


def _haggling_article() -> Article:
    facts = (
        Fact("The roll", "Buyer and seller each roll Merchant, the other's being the difficulty."),
        Fact("The price", f"Moves {money.HAGGLE_PERCENT}% towards whoever won by more."),
    )
    return topic_article("Haggling", "Start from the fair price of the goods.", facts, "Bargaining")


def _investing_article(catalogue: Catalogue) -> Article:
    facts = (
        Fact(
            "The roll",
            f"Against {dice.STANDARD_SKILL_DIFFICULTY}.",
            links=with_role(catalogue, "invests"),
        ),
        Fact("A success", "A month's income for each point of margin."),
        Fact(
            "A critical success",
            f"{money.CRITICAL_FINANCE_FACTOR} times that, and at least "
            f"{money.LEAST_CRITICAL_MONTHS} months' worth.",
        ),
        Fact("A critical failure", f"Costs {money.MONTHS_LOST} month's income."),
    )
    return topic_article("Investing", "Playing the markets pays according to your wealth.", facts)

"""Articles on how a character is made, added up and improved."""

from collections.abc import Iterator

from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.attributes import ATTRIBUTE_SUMMARIES
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.creation import STARTING_ATTRIBUTE
from rulesapp.jidian.reference.effects import amount_in_words, every_effect
from rulesapp.jidian.reference.links import link_to
from rulesapp.jidian.reference.skills import DEFENSES, SHARES
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.skills import UNFAMILIAR, UNTRAINED
from rulesapp.jidian.sheet.stats import AVERAGE_WEALTH, BASE_HERO_POINTS, HITS_PER_MIGHT
from rulesapp.jidian.terms import ATTRIBUTES, Stat
from rulesapp.reference.articles import Article, Fact, Link, price_steps, topic_article
from rulesapp.reference.house_rules import is_house_rule
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import with_sign


def basic_articles(book: Rulebook) -> Iterator[Article]:
    yield _creation_article(book.rules)
    yield _attributes_article(book.rules)
    yield _secondary_article(book)
    yield _defenses_article(book.catalogue)
    yield _skill_totals(book.rules)
    yield _wealth_article(book.catalogue)
    yield _languages_article(book.catalogue)
    yield _experience_article(book.rules)


def _creation_article(rules: HouseRules) -> Article:
    facts = (
        Fact("To spend", f"{rules.starting_cp} CP.", house_rule=True),
        Fact(
            "From hitches",
            f"Up to {rules.hitch_cap} CP more. Any beyond that can stay for the story, unpaid.",
            house_rule=is_house_rule(rules, "hitch_cap"),
        ),
        Fact("Talent groups", "Now or never: they can't be bought later."),
        Fact("Left over", "Unspent CP is lost when you finish. It doesn't turn into XP."),
        Fact(
            "Approval",
            "In a campaign, the Yarn Spinners look over whatever is marked “Staff approve”. "
            "Outside one, you need nobody's say-so.",
        ),
    )
    summary = (
        "You trade Character Points (CP) for attributes, boons, talent groups and skills, in any "
        "order. Hitches make life harder and pay you for it."
    )
    return topic_article("Character creation", summary, facts, "CP", "Character Points")


def _attributes_article(rules: HouseRules) -> Article:
    facts = (
        *(Fact(name, ATTRIBUTE_SUMMARIES[name]) for name in ATTRIBUTES),
        Fact("Each level costs", steps=price_steps(rules.attribute_cp, "CP"), house_rule=True),
        Fact(
            "A new draft",
            f"Has each at {STARTING_ATTRIBUTE}, paid for. Lower one and the CP comes back.",
            house_rule=True,
        ),
    )
    summary = (
        f"Every roll starts from one of these. They go up to {len(rules.attribute_cp)}; with no "
        "level at all in one, you can neither buy nor roll its skills."
    )
    return topic_article("Attributes", summary, facts, *ATTRIBUTES)


def _secondary_article(book: Rulebook) -> Article:
    def fact(label: str, text: str, stat: Stat, *, ours: bool = False) -> Fact:
        return Fact(label, text, house_rule=ours, links=_links_that_raise(book.catalogue, stat))

    facts = (
        fact("Initiative", "Agility + Smarts + Vigor + Resolve.", "initiative"),
        fact("Maximum Hits", f"{HITS_PER_MIGHT} × Might.", "max_hits"),
        fact(
            "Maximum Subdual", f"{book.rules.subdual_per_vigor} × Vigor.", "max_subdual", ours=True
        ),
        fact("Against damage", "Your Vigor.", "soak"),
        fact("Hero Points", f"{BASE_HERO_POINTS}, to spend on settling a roll.", "hero_points"),
    )
    summary = "You don't buy these. The sheet works them out from your attributes and boons."
    return topic_article("Secondary attributes", summary, facts, *(each.label for each in facts))


def _defenses_article(catalogue: Catalogue) -> Article:
    facts = []
    for defense, label in DEFENSES.items():
        cases = tuple(
            Fact(skill.name, f"Adds {SHARES[skill.defends.share]}.")
            for skill in catalogue.skills.values()
            if skill.defends and skill.defends.defense == defense
        )
        facts.append(Fact(label, "" if cases else "Agility alone.", cases=cases))
    if links := _links_that_raise(catalogue, "defenses"):
        facts.append(Fact("All are raised by", links=links))
    summary = (
        "Each is your Agility, plus the best of your trained skills that serves it. A skill's "
        "bonuses count as levels here."
    )
    return topic_article("Defenses", summary, facts, *DEFENSES.values())


def _skill_totals(rules: HouseRules) -> Article:
    facts = (
        Fact("Trained", "Attribute + level + bonuses."),
        Fact(
            "Untrained",
            f"Attribute + bonuses, at {with_sign(UNTRAINED)}. A "
            "“Trained only” skill can't be tried, "
            "whatever your bonuses.",
        ),
        Fact(
            "An unfamiliar specialty",
            f"Borrows your best level in that skill, at {with_sign(UNFAMILIAR)}, unless the skill "
            "says that one specialty is no help with another.",
        ),
        Fact("Bonuses", "Those from different sources add up, even past the highest level."),
        Fact("Only at times", "A modifier that depends on the moment is not part of the total."),
        Fact("Each level costs", steps=price_steps(rules.skill_cp, "CP"), house_rule=True),
    )
    summary = (
        "The total is what you bring to a roll. One level makes you trained, and each specialty "
        "is bought by itself."
    )
    return topic_article("Skill totals", summary, facts, "Untrained", "Specialties")


def _wealth_article(catalogue: Catalogue) -> Article:
    levels = [("Average", AVERAGE_WEALTH)] + [
        (trait.name, effect)
        for trait, effect in every_effect(catalogue)
        if isinstance(effect, effects.Wealth)
    ]
    levels.sort(key=lambda level: level[1].starting)
    summary = "Your means, in credits, are average unless one boon or one hitch changes them."
    facts = (
        Fact(name, f"{wealth.starting:,}, then {wealth.monthly:,} a month.")
        for name, wealth in levels
    )
    return topic_article("Wealth", summary, facts, "Money", "Income")


def _languages_article(catalogue: Catalogue) -> Article:
    facts = [
        Fact(
            list_in_words(skill.free.specialties),
            f"Free, at the level that your {skill.free.attribute} has when creation ends. "
            "You pay only for levels above that.",
            links=(link_to(skill, "skill"),),
        )
        for skill in catalogue.with_free_levels
        if skill.free and skill.free.specialties
    ]
    summary = "Each tongue is a specialty, bought like any other skill."
    return topic_article("Languages", summary, facts)


def _experience_article(rules: HouseRules) -> Article:
    facts = (
        Fact("For a game", f"Usually {rules.attendance_xp} XP.", house_rule=True),
        Fact(
            "The cap",
            f"You can hold {rules.xp_cap} XP unspent. Whatever an award adds past that is lost.",
            house_rule=is_house_rule(rules, "xp_cap"),
        ),
        Fact(
            "To reach an attribute level",
            steps=price_steps(rules.attribute_xp, "XP"),
            house_rule=True,
        ),
        Fact(
            "To reach a skill level",
            steps=price_steps(rules.skill_xp[: len(rules.skill_cp)], "XP"),
            house_rule=True,
        ),
        Fact(
            "Boons, and buying off hitches",
            f"{rules.xp_per_cp} XP for each CP. Moving up to a better boon costs the difference.",
            house_rule=True,
        ),
        Fact("A hitch gained in play", "Pays nothing."),
    )
    summary = "After creation you grow by spending XP, which the Yarn Spinners award."
    return topic_article("Experience", summary, facts, "XP", "Levelling")


def _links_that_raise(catalogue: Catalogue, stat: Stat) -> tuple[Link, ...]:
    return tuple(
        link_to(trait, amount_in_words(effect))
        for trait, effect in every_effect(catalogue)
        if isinstance(effect, effects.StatBonus) and effect.stat == stat
    )

"""The articles whose prose is in templates/rules/jidian, and the values that it quotes."""

from typing import Any, get_args

from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.attributes import ATTRIBUTE_SUMMARIES
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Role
from rulesapp.jidian.play import challenges, checks, combat, hazards, modifiers, money, wounds
from rulesapp.jidian.purchases import creation
from rulesapp.jidian.reference.effects import STATS, amount_in_words, every_effect
from rulesapp.jidian.reference.links import link_to
from rulesapp.jidian.reference.skills import DEFENSES, SHARES
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import skills as skill_totals
from rulesapp.jidian.sheet import stats
from rulesapp.jidian.terms import ATTRIBUTES, Stat
from rulesapp.reference.articles import Link, topic_articles

SECONDARY = ("Initiative", "Maximum Hits", "Maximum Subdual", "Against damage", "Hero Points")

BASICS = topic_articles(
    "rules/jidian/basics.html",
    {
        "Character creation": ("CP", "Character Points"),
        "Attributes": ATTRIBUTES,
        "Secondary attributes": SECONDARY,
        "Defenses": tuple(DEFENSES.values()),
        "Skill totals": ("Untrained", "Specialties"),
        "Wealth": ("Money", "Income"),
        "Languages": (),
        "Experience": ("XP", "Levelling"),
    },
)
CHALLENGES = topic_articles(
    "rules/jidian/challenges.html",
    {
        "Challenges": ("Dice", "Criticals", "Difficulty"),
        "Odds": ("Chance",),
        "Modifiers": ("Off hand", "Aiming", "Helpers", "Assisting"),
        "Spending Hero Points": (),
        "Hitch checks": ("Resisting a hitch",),
        "Resisting social skills": (),
        "Haggling": ("Bargaining",),
        "Investing": (),
    },
)
FIGHTS = topic_articles(
    "rules/jidian/fights.html",
    {
        "Rounds and movement": ("Combat", "Movement"),
        "Attacking": ("Ranged combat",),
        "Damage and armor": ("Damage", "Armor"),
        "Fists and feet": ("Unarmed", "Punch", "Kick"),
        "Wounds": ("Bleeding out", "Dying", "Death"),
        "Treating wounds": ("Healing", "Stabilizing"),
    },
)
MISHAPS = topic_articles(
    "rules/jidian/mishaps.html",
    {"Falling": (), "Deep water": ("Drowning",), "Holding your breath": ()},
)


def topic_context(book: Rulebook) -> dict[str, Any]:
    catalogue = book.catalogue
    skills = list(catalogue.skills.values())
    return {
        # The prose quotes the constants of these modules, so it cannot disagree with the engine.
        "challenges": challenges,
        "checks": checks,
        "combat": combat,
        "creation": creation,
        "hazards": hazards,
        "modifiers": modifiers,
        "money": money,
        "skill_totals": skill_totals,
        "stats": stats,
        "wounds": wounds,
        # The rest are values.
        "rules": book.rules,
        "skills": skills,
        "attribute_summaries": ATTRIBUTE_SUMMARIES,
        "skill_xp": book.rules.skill_xp[: len(book.rules.skill_cp)],
        "highest_aim": modifiers.AIM_PER_ROUND * modifiers.MOST_ROUNDS_OF_AIM,
        "odds": [
            (net, challenges.chance_in_words(net), challenges.winning_rolls(net))
            for net in challenges.NETS
        ],
        "free_specialties": [
            (skill.free, [link_to(skill, "skill")])
            for skill in skills
            if skill.free and skill.free.specialties
        ],
        "resistances": [
            (skill.name, [catalogue.skills[key].name for key in skill.play.resists])
            for skill in skills
            if skill.play.resists
        ],
        "social_skills": [link_to(skill) for skill in skills if "social" in skill.tags],
        "skill_that": _links_by_role(catalogue),
        "raised_by": _links_by_stat(catalogue),
        "defense_shares": _shares_by_defense(catalogue),
        "wealth_levels": _wealth_levels(catalogue),
    }


def _links_by_role(catalogue: Catalogue) -> dict[str, list[Link]]:
    skills = catalogue.skills.values()
    return {
        role: [link_to(skill) for skill in skills if role in skill.play.roles]
        for role in get_args(Role)
    }


def _links_by_stat(catalogue: Catalogue) -> dict[Stat, list[Link]]:
    links: dict[Stat, list[Link]] = {stat: [] for stat in STATS}
    for trait, effect in every_effect(catalogue):
        if isinstance(effect, effects.StatBonus):
            links[effect.stat].append(link_to(trait, amount_in_words(effect)))
    return links


def _shares_by_defense(catalogue: Catalogue) -> dict[str, list[tuple[str, str]]]:
    """Return the skills that serve each defense, with how much of its level each adds."""
    shares: dict[str, list[tuple[str, str]]] = {label: [] for label in DEFENSES.values()}
    for skill in catalogue.skills.values():
        if defends := skill.defends:
            shares[DEFENSES[defends.defense]].append((skill.name, SHARES[defends.share]))
    return shares


def _wealth_levels(catalogue: Catalogue) -> list[tuple[str, effects.Wealth]]:
    levels = [("Average", stats.AVERAGE_WEALTH)] + [
        (trait.name, effect)
        for trait, effect in every_effect(catalogue)
        if isinstance(effect, effects.Wealth)
    ]
    return sorted(levels, key=lambda level: level[1].starting)

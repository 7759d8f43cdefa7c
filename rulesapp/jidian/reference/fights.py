"""Articles on combat."""

from collections.abc import Iterator

from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Strike
from rulesapp.jidian.play import combat, wounds
from rulesapp.jidian.reference.skills import with_role
from rulesapp.reference.articles import Article, Fact, topic_article
from rulesapp.text.phrasing import with_sign


def fight_articles(catalogue: Catalogue) -> Iterator[Article]:
    yield _rounds_article()
    yield _attacking_article()
    yield _damage_article()
    yield _unarmed_article(catalogue)
    yield _wounds_article()
    yield _treatment_article(catalogue)


def _rounds_article() -> Article:
    facts = (
        Fact("Order", "Highest Initiative first; between equals, the higher Agility."),
        Fact("Acting", f"You can take {combat.STEPS_WHILE_ACTING} step and still attack or act."),
        Fact("Walking", f"{combat.STEPS_WALKING} steps, and you can do nothing else but dodge."),
        Fact("Running", f"{combat.STEPS_RUNNING} steps, on the same terms."),
    )
    summary = f"A fight goes in rounds of {combat.ROUND_SECONDS} seconds."
    return topic_article("Rounds and movement", summary, facts, "Combat", "Movement")


def _attacking_article() -> Article:
    facts = (
        Fact("The difficulty", "Their Dodge, Block or Parry. Dodge works once a round."),
        Fact("With no defense", "Their Agility."),
        Fact(
            "Disturbed while aiming",
            f"Roll Resolve against {combat.KEEPING_AIM_DIFFICULTY} to keep the bonus.",
        ),
    )
    summary = "Roll your weapon's skill. If you hit, take the margin on to a damage roll."
    return topic_article("Attacking", summary, facts, "Ranged combat")


def _damage_article() -> Article:
    facts = (
        Fact(
            "Your side", "Might plus the weapon's bonus, or a gun's own number; plus that margin."
        ),
        Fact("The difficulty", "Their Vigor, with their Toughness and the armor that they wear."),
        Fact(
            "A success", f"Does its margin + {combat.DAMAGE_OVER_MARGIN}. A failure does nothing."
        ),
        Fact(
            "A critical success",
            f"Does your modifier + {combat.CRITICAL_DAMAGE_OVER_MODIFIER}, through any armor.",
        ),
    )
    summary = "A second roll decides how much a hit hurts."
    return topic_article("Damage and armor", summary, facts, "Damage", "Armor")


def _unarmed_article(catalogue: Catalogue) -> Article:
    trained = (
        Fact(f"{skill.name} {strike.name}", _strike_in_words(strike))
        for skill in catalogue.skills.values()
        for strike in skill.play.strikes
    )
    facts = (
        Fact("Untrained", f"Roll plain Agility. {_force_in_words(combat.BARE_FISTS)}."),
        *trained,
    )
    summary = "The book gives only Brawl's damage, so we let the other striking skills match it."
    return topic_article("Fists and feet", summary, facts, "Unarmed", "Punch", "Kick")


def _force_in_words(bonus: int) -> str:
    return f"Damage from Might {with_sign(bonus)}" if bonus else "Damage from full Might"


def _strike_in_words(strike: Strike) -> str:
    levels = strike.levels_per_damage
    schooling = f", and +1 for every {levels} levels" if levels else ""
    harder = f" {with_sign(strike.difficulty)} difficulty to land." if strike.difficulty else ""
    return f"{_force_in_words(strike.damage)}{schooling}.{harder}"


def _wounds_article() -> Article:
    facts = (
        Fact(f"At {wounds.PENALTY_AT_HITS} Hit or fewer", f"+{wounds.PENALTY} difficulty to act."),
        Fact(
            f"At {wounds.DYING_AT_HITS} or fewer",
            f"You bleed out, and die in {wounds.MINUTES_PER_VIGOR} × Vigor minutes unless "
            "stabilized. Elsewhere the book drains a Hit each minute; we don't apply that too.",
        ),
        Fact("Killed outright", f"By damage of {wounds.FATAL_TIMES_MAX_HITS} × Maximum Hits."),
        Fact("With no Subdual left", "You pass out."),
    )
    summary = "Real injury comes off your Hits. Harm that only wears you down comes off Subdual."
    return topic_article("Wounds", summary, facts, "Bleeding out", "Dying", "Death")


def _treatment_article(catalogue: Catalogue) -> Article:
    stabilizers = tuple(
        Fact(skill.name, f"Difficulty {skill.play.stabilizes}.")
        for skill in catalogue.skills.values()
        if skill.play.stabilizes is not None
    )
    facts = (
        Fact("To stabilize", "Stops the clock, until the next wound.", cases=stabilizers),
        Fact(
            "To restore Hits",
            f"The difficulty is {wounds.FIRST_AID_PER_DAMAGE} × the Hits lost, less the patient's "
            "Vigor. Each success gives one back.",
            links=with_role(catalogue, "heals"),
        ),
    )
    summary = "Keeping someone alive and patching them up are separate rolls."
    return topic_article("Treating wounds", summary, facts, "Healing", "Stabilizing")

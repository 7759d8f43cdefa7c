"""Attacks, and the damage roll that follows a hit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.catalogue.specs import Strike
from rulesapp.jidian.play.challenges import STANDARD_SKILL_DIFFICULTY, Verdict
from rulesapp.jidian.play.kit import Armor, Item, Weapon
from rulesapp.jidian.play.rolls import Roll, Rolls
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import SkillRef

ROUND_SECONDS = 3
STEPS_WHILE_ACTING = 1
STEPS_WALKING = 3
STEPS_RUNNING = 6
KEEPING_AIM_DIFFICULTY = 3

BARE_FISTS = -2
DAMAGE_OVER_MARGIN = 1
CRITICAL_DAMAGE_OVER_MODIFIER = 6
# A damage roll does its margin or its total, plus this number. A failure does nothing.
DAMAGE = {
    Verdict.SUCCESS: ("margin", DAMAGE_OVER_MARGIN),
    Verdict.CRITICAL_SUCCESS: ("total", CRITICAL_DAMAGE_OVER_MODIFIER),
}


class Attack(NamedTuple):
    roll: Roll
    # This is the damage roll's modifier, before the successes of the hit are added.
    force: Total
    skill: str = ""


def undefended_difficulty(sheet: Sheet) -> Total:
    return Total.of(sheet.held.attribute_term("Agility"))


def worn_armor(kit: Iterable[Item]) -> tuple[Term, ...]:
    return tuple(
        Term(each.name, each.rating) for each in kit if isinstance(each, Armor) and each.worn
    )


def with_armor(sheet: Sheet, kit: Iterable[Item]) -> Sheet:
    worn = worn_armor(kit)
    return sheet if worn == sheet.armor else replace(sheet, armor=worn)


def against_damage(sheet: Sheet, kit: Iterable[Item]) -> Total:
    return with_armor(sheet, kit).stats.soak


def keeping_aim(rolls: Rolls) -> Roll:
    """Nobody can help with it, and charm is no use, so only ailments are offered."""
    roll = rolls.attribute("Resolve")
    ailments = tuple(offer for offer in roll.offers if offer.lasting)
    return replace(roll, name="Keep your aim", difficulty=KEEPING_AIM_DIFFICULTY, offers=ailments)


def list_attacks(rolls: Rolls, kit: Iterable[Item]) -> Iterator[Attack]:
    yield from (_weapon_attack(rolls, item) for item in kit if isinstance(item, Weapon))
    sheet = rolls.sheet
    trained = [
        _unarmed_attack(rolls, SkillRef(key), strike)
        for key in sheet.held.skills_by_key
        for strike in sheet.book.catalogue.skills[key].play.strikes
    ]
    yield from trained
    if not any(attack.roll.total for attack in trained):
        fists = replace(rolls.attribute("Agility", tags=("unarmed",)), name="Bare fists")
        yield Attack(
            fists, Total.of(sheet.held.attribute_term("Might"), Term("bare fists", BARE_FISTS))
        )


def _weapon_attack(rolls: Rolls, weapon: Weapon) -> Attack:
    might, rating = rolls.sheet.held.attribute_term("Might"), Term("weapon", weapon.rating)
    force = Total.of(might, rating) if weapon.adds_might else Total.of(rating)
    if weapon.skill.key not in rolls.sheet.book.catalogue.skills:
        why_not = f"These rules lack the skill for {weapon.name}. Choose another in your kit."
        return Attack(Roll(weapon.name, None, STANDARD_SKILL_DIFFICULTY, why_not=why_not), force)
    roll = rolls.skill(weapon.skill)
    return Attack(replace(roll, name=weapon.name), force, roll.name)


def _unarmed_attack(rolls: Rolls, ref: SkillRef, strike: Strike) -> Attack:
    roll = rolls.skill(ref)
    total = roll.total.plus_nonzero(Term(strike.name, -strike.difficulty)) if roll.total else None
    from_levels = roll.level // strike.levels_per_damage if strike.levels_per_damage else 0
    extras = (Term(strike.name, strike.damage), Term(roll.name, from_levels))
    force = Total.of(rolls.sheet.held.attribute_term("Might")).plus_nonzero(*extras)
    return Attack(replace(roll, name=f"{roll.name} {strike.name}", total=total), force)

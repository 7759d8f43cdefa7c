"""What a boon or hitch does, in plain words."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar, assert_never

from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Trait
from rulesapp.jidian.play.checks import difficulty_of
from rulesapp.jidian.reference.links import link_to
from rulesapp.jidian.terms import SkillRef, Stat
from rulesapp.reference.articles import Fact
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import with_sign

T = TypeVar("T")

STATS: dict[Stat, str] = {
    "initiative": "Initiative",
    "max_hits": "Maximum Hits",
    "max_subdual": "Maximum Subdual",
    "defenses": "each defense",
    "hero_points": "Hero Points",
    "soak": "Vigor against damage",
}

# These effects hold all the time, unlike a check or a modifier.
LastingEffect = (
    effects.SkillBonus
    | effects.StatBonus
    | effects.Forbids
    | effects.KeepsOneSpecialty
    | effects.Wealth
    | effects.Includes
    | effects.Requires
    | effects.SecretHitches
    | effects.EitherHand
)


def describe_effects(catalogue: Catalogue, trait: Trait) -> Iterator[Fact]:
    lasting, checks, modifiers = [], [], []
    for effect in trait.effects:
        if isinstance(effect, effects.Check):
            checks.append(effect)
        elif isinstance(effect, effects.Modifier):
            modifiers.append(effect)
        else:
            fact = _lasting_fact(catalogue, effect)
            lasting.append(replace(fact, label=_label_with_limits(fact.label, trait, effect)))
    for alike in _grouped_by(lasting, lambda fact: (fact.label, fact.links)):
        yield replace(alike[0], text=" ".join(fact.text for fact in alike))
    for same in _grouped_by(
        checks, lambda check: (check.when, _roll_in_words(check), check.modifiers)
    ):
        yield _check_fact(trait, same)
    for group in _grouped_by(modifiers, lambda modifier: modifier.group):
        occasions = _grouped_by(
            group, lambda modifier: _label_with_limits(modifier.when, trait, modifier)
        )
        facts = tuple(_modifier_fact(catalogue, trait, same) for same in occasions)
        if group[0].group and len(facts) > 1:
            yield Fact("Only one of these on a roll", cases=facts)
        else:
            yield from facts


def every_effect(catalogue: Catalogue) -> Iterator[tuple[Trait, effects.Effect]]:
    traits: list[Trait] = [*catalogue.boons.values(), *catalogue.hitches.values()]
    return ((trait, effect) for trait in traits for effect in trait.effects)


def amount_in_words(effect: effects.Amount) -> str:
    return with_sign(effect.amount) + (" a level" if effect.per_level else "")


def _lasting_fact(catalogue: Catalogue, effect: LastingEffect) -> Fact:
    match effect:
        case effects.SkillBonus():
            skills = _skills_in_words(catalogue, effect.skills)
            exceptions = _exceptions_in_words(catalogue, effect.excepting)
            return Fact("Always", f"{amount_in_words(effect)} to {skills}{exceptions}.")
        case effects.StatBonus():
            return Fact("Always", f"{amount_in_words(effect)} to {STATS[effect.stat]}.")
        case effects.Forbids():
            return Fact("Can't be bought", f"{_skills_in_words(catalogue, effect.skills)}.")
        case effects.KeepsOneSpecialty():
            name = catalogue.skills[effect.skill].name
            text = f"The free specialties of {name}, but for the one you keep."
            return Fact("Can't be learned", text)
        case effects.Wealth():
            return Fact("Credits", f"{effect.starting:,} to start and {effect.monthly:,} a month.")
        case effects.Includes():
            text = "One level of this, which counts towards its limit."
            return Fact("Includes", text, links=(link_to(catalogue.boons[effect.boon]),))
        case effects.Requires():
            links = tuple(link_to(catalogue.boons[key]) for key in effect.boons)
            return Fact("Needs one of" if len(links) > 1 else "Needs", links=links)
        case effects.SecretHitches():
            return Fact("Staff choose in secret", f"{effect.cp} of the CP that it gives.")
        case effects.EitherHand():
            return Fact("Always", "No penalty for the off hand.")
    assert_never(effect)


def _check_fact(trait: Trait, same: list[effects.Check]) -> Fact:
    """Describe checks that share one roll. What failing it does may differ from level to level."""
    first = same[0]
    hardships = [
        Fact(each.when, f"{with_sign(each.amount)} on the roll.") for each in first.modifiers
    ]
    failures = [
        Fact(_label_with_limits("If you fail", trait, check), check.failure) for check in same
    ]
    when = _label_with_limits(first.when, trait, first) if len(same) == 1 else first.when
    return Fact(when, _roll_in_words(first), cases=(*hardships, *failures))


def _roll_in_words(check: effects.Check) -> str:
    bonus = f" at {with_sign(check.bonus)}" if check.bonus else ""
    return f"Roll {check.attribute}{bonus} against difficulty {difficulty_of(check)}."


def _modifier_fact(catalogue: Catalogue, trait: Trait, same: list[effects.Modifier]) -> Fact:
    """Describe all the modifiers that apply on one occasion."""
    parts = (
        f"{amount_in_words(alike[0])} on "
        + ", and on ".join(_rolls_in_words(catalogue, each) for each in alike)
        for alike in _grouped_by(same, amount_in_words)
    )
    return Fact(_label_with_limits(same[0].when, trait, same[0]), f"{'; '.join(parts)}.")


def _rolls_in_words(catalogue: Catalogue, modifier: effects.Modifier) -> str:
    attributes = list_in_words(modifier.attributes, "or") if modifier.attributes else ""
    named = [f"{tag} skills" for tag in modifier.tags]
    named += map(catalogue.skill_name, modifier.skills)
    if modifier.rolls == "resistance":
        rolls = f"resisting {list_in_words(named) if named else 'social skills'}"
    elif named:
        rolls = list_in_words(named) + (f" rolled with {attributes}" if attributes else "")
    elif modifier.rolls == "attribute":
        rolls = f"plain {attributes or 'attribute'} rolls"
    elif modifier.rolls == "skill":
        rolls = f"{list_in_words(modifier.attributes)} skills" if attributes else "every skill"
    else:
        rolls = f"any roll that uses {attributes}" if attributes else "every roll"
    return rolls + _exceptions_in_words(catalogue, modifier.excepting)


def _label_with_limits(label: str, trait: Trait, effect: effects.BaseEffect) -> str:
    """If the effect holds only at some levels or for some answers, add those to the label."""
    levels = [trait.levels[level - 1].label or f"level {level}" for level in effect.at_levels]
    limits = [list_in_words(names, "or") for names in (levels, effect.for_details) if names]
    return f"{label} ({', '.join(limits)})" if limits else label


def _skills_in_words(catalogue: Catalogue, refs: Iterable[SkillRef]) -> str:
    return list_in_words(map(catalogue.skill_name, refs))


def _exceptions_in_words(catalogue: Catalogue, refs: tuple[SkillRef, ...]) -> str:
    return f", except {_skills_in_words(catalogue, refs)}" if refs else ""


def _grouped_by(items: Iterable[T], by: Callable[[T], Hashable]) -> list[list[T]]:
    found: dict[Hashable, list[T]] = {}
    for item in items:
        found.setdefault(by(item), []).append(item)
    return list(found.values())

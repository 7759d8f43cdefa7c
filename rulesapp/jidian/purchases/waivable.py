"""The rules that staff may waive for one character."""

from collections.abc import Iterator

from rulesapp.engine.builds import Build
from rulesapp.engine.waivers import Rule, rule_id, withdrawn_rules
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Trait
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.terms import Kind
from rulesapp.text.names import list_in_words

HITCH_CAP = "hitch-cap"
LATE_TALENTS = "talent-after-creation"


def prerequisite_rule(kind: str, key: str) -> str:
    return rule_id("prerequisite", kind, key)


def exclusion_rule(family: str) -> str:
    return rule_id("exclusive", family)


def forbidden_skill_rule(skill: str) -> str:
    return rule_id("forbidden-skill", Kind.SKILL, skill)


def waivable_rules(book: Rulebook, build: Build) -> Iterator[Rule]:
    catalogue = book.catalogue
    traits = [*catalogue.boons.values(), *catalogue.hitches.values()]
    if not build.finished:
        yield Rule(HITCH_CAP, "Limits", "Hitches give all their CP, past the cap")
    yield Rule(LATE_TALENTS, "Limits", "Talent groups after creation")
    yield from _prerequisite_rules(catalogue, traits)
    yield from _exclusion_rules(traits)
    yield from _forbidden_skills(catalogue, traits)
    yield from withdrawn_rules(catalogue.entries)


def _prerequisite_rules(catalogue: Catalogue, traits: list[Trait]) -> Iterator[Rule]:
    needs = {
        (skill.kind, skill.key, skill.name): [catalogue.skills[key] for key in skill.requires]
        for skill in catalogue.skills.values()
    } | {
        (trait.kind, trait.key, trait.name): [
            catalogue.boons[key]
            for effect in trait.effects
            if isinstance(effect, effects.Requires)
            for key in effect.boons
        ]
        for trait in traits
    }
    for (kind, key, name), needed in needs.items():
        if needed:
            words = f"{name} without {list_in_words((each.name for each in needed), 'or')}"
            yield Rule(prerequisite_rule(kind, key), "Prerequisites", words)


def _exclusion_rules(traits: list[Trait]) -> Iterator[Rule]:
    for family in sorted({trait.family for trait in traits} - {""}):
        names = [trait.name for trait in traits if trait.family == family]
        words = f"More than one of {list_in_words(names)}"
        yield Rule(exclusion_rule(family), "Things that don't go together", words)


def _forbidden_skills(catalogue: Catalogue, traits: list[Trait]) -> Iterator[Rule]:
    by_skill: dict[str, set[str]] = {}
    for trait in traits:
        for effect in trait.effects:
            keys = [ref.key for ref in effect.skills] if isinstance(effect, effects.Forbids) else []
            keys += [effect.skill] if isinstance(effect, effects.KeepsOneSpecialty) else []
            for key in keys:
                by_skill.setdefault(key, set()).add(trait.name)
    for key, skill in catalogue.skills.items():
        if key in by_skill:
            words = f"{skill.name} in spite of {list_in_words(sorted(by_skill[key]), 'or')}"
            yield Rule(forbidden_skill_rule(key), "Forbidden skills", words)

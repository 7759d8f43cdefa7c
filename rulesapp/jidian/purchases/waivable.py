"""The rules that staff may waive for one character."""

from collections.abc import Iterator

from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Build
from rulesapp.engine.waivers import WaivableRule, rule_id, withdrawn_rules
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Trait
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.terms import Kind
from rulesapp.text.names import list_in_words

HITCH_CAP = "hitch-cap"
LATE_TALENTS = "talent-after-creation"


def prerequisite_rule(entry: Named) -> str:
    return rule_id("prerequisite", entry.kind, entry.key)


def exclusion_rule(family: str) -> str:
    return rule_id("exclusive", family)


def forbidden_skill_rule(skill: str) -> str:
    return rule_id("forbidden-skill", Kind.SKILL, skill)


def waivable_rules(book: Rulebook, build: Build) -> Iterator[WaivableRule]:
    catalogue = book.catalogue
    if not build.finished:
        yield WaivableRule(HITCH_CAP, "Limits", "Hitches give all their CP, past the cap")
    yield WaivableRule(LATE_TALENTS, "Limits", "Talent groups after creation")
    yield from _prerequisite_rules(catalogue)
    yield from _exclusion_rules(catalogue.traits)
    yield from _forbidden_skill_rules(catalogue)
    yield from withdrawn_rules(catalogue.entries)


def _prerequisite_rules(catalogue: Catalogue) -> Iterator[WaivableRule]:
    for entry in (*catalogue.skills.values(), *catalogue.traits):
        if needed := catalogue.prerequisites(entry):
            names = (catalogue.by_kind[ref.kind][ref.key].name for ref in needed)
            words = f"{entry.name} without {list_in_words(names, 'or')}"
            yield WaivableRule(prerequisite_rule(entry), "Prerequisites", words)


def _exclusion_rules(traits: list[Trait]) -> Iterator[WaivableRule]:
    for family in sorted({trait.family for trait in traits} - {""}):
        names = [trait.name for trait in traits if trait.family == family]
        words = f"More than one of {list_in_words(names)}"
        yield WaivableRule(exclusion_rule(family), "Things that don't go together", words)


def _forbidden_skill_rules(catalogue: Catalogue) -> Iterator[WaivableRule]:
    by_skill: dict[str, set[str]] = {}
    for trait in catalogue.traits:
        for effect in trait.effects:
            keys = [ref.key for ref in effect.skills] if isinstance(effect, effects.Forbids) else []
            keys += [effect.skill] if isinstance(effect, effects.KeepsOneSpecialty) else []
            for key in keys:
                by_skill.setdefault(key, set()).add(trait.name)
    for key, skill in catalogue.skills.items():
        if key in by_skill:
            words = f"{skill.name} in spite of {list_in_words(sorted(by_skill[key]), 'or')}"
            yield WaivableRule(forbidden_skill_rule(key), "Forbidden skills", words)

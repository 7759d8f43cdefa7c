"""What a character may hold together, at creation and in play alike.

Each check looks at one entry among the others, so the same code says why a control is locked,
refuses a change and lists a character's problems.
"""

from collections.abc import Iterable, Iterator

from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Problem
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.specs import Trait
from rulesapp.jidian.purchases import waivable
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook, Slot
from rulesapp.jidian.sheet.holdings import HELD_KINDS, HeldTrait, Holdings, picked_skills, skill_ref
from rulesapp.jidian.sheet.talents import pick_fault
from rulesapp.jidian.terms import Kind
from rulesapp.text.names import fold_name, list_in_words

CONSEQUENCE_OF_ZERO = {"Might": "has no Hits", "Vigor": "has no Subdual and resists no damage"}


def highest_level(book: Rulebook, entry: Entry) -> int:
    if entry.kind == Kind.ATTRIBUTE:
        return len(book.rules.attribute_cp)
    if entry.kind == Kind.SKILL:
        return len(book.rules.skill_cp)
    if entry.kind in TRAIT_KINDS:
        return len(book.catalogue.trait(entry.kind, entry.key).levels)
    return 1


def find_problems(held: Holdings) -> list[Problem]:
    found = {p.fault: p for entry in held.entries.values() for p in problems_with(held, entry)}
    return sorted(found.values(), key=lambda problem: (problem.code, problem.message))


def new_problems(before: Holdings, after: Holdings) -> list[Problem]:
    found = find_problems(after)
    known = {problem.fault for problem in find_problems(before)} if found else set()
    return [problem for problem in found if problem.fault not in known]


def problems_with(held: Holdings, entry: Entry) -> Iterator[Problem]:
    """Yield the entry's own faults and its clashes with the rest. It need not be held yet."""
    return (problem for problem in _entry_problems(held, entry) if problem.rule not in held.waived)


def _entry_problems(held: Holdings, entry: Entry) -> Iterator[Problem]:
    slot = held.book.slot(entry)
    lowest = 0 if entry.kind in (Kind.ATTRIBUTE, Kind.SKILL) else 1
    highest = max(highest_level(held.book, entry), held.free_level(slot))
    if not lowest <= entry.level <= highest:
        name = held.book.name(entry)
        span = "has only one level" if lowest == highest else f"runs from {lowest} to {highest}"
        yield Problem("level-range", f"{name} {span}, so it can't be {entry.level}.", slot)
    if entry.kind == Kind.SKILL:
        if entry.level > held.free_level(slot):
            yield from _skill_problems(held, entry, slot)
    elif entry.kind in TRAIT_KINDS:
        yield from _trait_problems(held, entry, slot)
    elif entry.kind == Kind.TALENT:
        catalogue = held.book.catalogue
        if fault := pick_fault(catalogue, catalogue.talents[entry.key], picked_skills(entry)):
            yield Problem("talent-picks", fault, slot)


def duplicate_problems(book: Rulebook, creation: Iterable[Entry]) -> Iterator[Problem]:
    seen: set[Slot] = set()
    for entry in creation:
        if not entry.counts or entry.kind not in HELD_KINDS:
            continue
        slot = book.slot(entry)
        if slot in seen:
            yield Problem("duplicate", f"{book.name(entry)} is taken twice. Drop one.", slot)
        seen.add(slot)


def find_warnings(held: Holdings) -> Iterator[Problem]:
    for attribute, consequence in CONSEQUENCE_OF_ZERO.items():
        if held.attribute(attribute) == 0:
            yield Problem("attribute-zero", f"With {attribute} 0, a character {consequence}.")
    catalogue = held.book.catalogue
    for entry in held.talents:
        group = catalogue.talents[entry.key]
        boosted = (*group.skills, *picked_skills(entry))
        if wasted := {catalogue.skill_name(ref) for ref in boosted if held.trait_forbidding(ref)}:
            names = list_in_words(sorted(wasted))
            message = f"{group.name} boosts {names}, which a hitch rules out."
            yield Problem("forbidden-skill", message)


def _skill_problems(held: Holdings, entry: Entry, slot: Slot) -> Iterator[Problem]:
    skills = held.book.catalogue.skills
    skill = skills[entry.key]
    if forbidder := held.trait_forbidding(skill_ref(entry)):
        yield _forbidden_problem(held.book, forbidder, entry)
    if not any(held.attribute(name) for name in skill.attributes):
        needed = list_in_words(skill.attributes, "or")
        message = f"{held.book.name(entry)} needs {needed} 1 or more."
        yield Problem("attribute-zero", message, slot)
    if missing := [skills[key].name for key in skill.requires if key not in held.skills_by_key]:
        message = f"{skill.name} needs a level of {list_in_words(missing)}."
        yield Problem("prerequisite", message, slot, waivable.prerequisite_rule(skill))
    if skill.specialty == "required" and not fold_name(entry.detail):
        example = f", such as {skill.specialties[0]}" if skill.specialties else ""
        yield Problem("specialty-missing", f"{skill.name} needs a specialty{example}.", slot)
    if skill.specialty == "none" and entry.detail:
        yield Problem("specialty-missing", f"{skill.name} has no specialties.", slot)


def _forbidden_problem(book: Rulebook, hitch: HeldTrait, skill: Entry) -> Problem:
    message = f"{hitch.trait.name} rules out {book.name(skill)}. Keep one or the other."
    rule = waivable.forbidden_skill_rule(skill.key)
    return Problem("forbidden-skill", message, book.slot(skill), rule)


def _trait_problems(held: Holdings, entry: Entry, slot: Slot) -> Iterator[Problem]:
    catalogue = held.book.catalogue
    trait = catalogue.trait(entry.kind, entry.key)
    this = HeldTrait(trait, entry)
    others = _other_traits(held, slot) if trait.family else ()
    if kin := [other.name for other in others if other.family == trait.family]:
        message = f"{list_in_words(sorted({trait.name, *kin}))} don't go together. Keep one."
        yield Problem("exclusive", message, trait.family, waivable.exclusion_rule(trait.family))
    for forbidden in held.skills_forbidden_by(this):
        for skill in held.skills_by_key.get(forbidden.key, ()):
            if held.book.slot(skill) in held.entries and skill_ref(skill).is_among([forbidden]):
                yield _forbidden_problem(held.book, this, skill)
    for requires in this.effects(effects.Requires):
        boons = {other.key for other in _other_traits(held, slot) if other.kind == Kind.BOON}
        if boons.isdisjoint(requires.boons):
            needed = list_in_words((catalogue.boons[key].name for key in requires.boons), "or")
            label = f" ({this.level_spec.label})" if this.level_spec.label else ""
            rule = waivable.prerequisite_rule(trait)
            yield Problem("prerequisite", f"{trait.name}{label} needs {needed}.", slot, rule)
    yield from _included_level_problems(held, this, slot)
    if trait.detail:
        choices = catalogue.detail_choices(trait)
        # A sphere that has been renamed is still found by its old name.
        if choices and held.book.spelled(entry.kind, entry.key, entry.detail) not in choices:
            message = f"{trait.name} needs one of these: {list_in_words(choices, 'or')}."
            yield Problem("detail-missing", message, slot)
        elif not fold_name(entry.detail):
            message = f"{trait.name} needs a detail. {trait.detail.prompt}"
            yield Problem("detail-missing", message, slot)


def _other_traits(held: Holdings, slot: Slot) -> Iterator[Trait]:
    return (held.traits[own[0]].trait for own in held.slots_by_trait.values() if own != [slot])


def _included_level_problems(held: Holdings, this: HeldTrait, slot: Slot) -> Iterator[Problem]:
    """A level that comes with another boon counts towards the limit, whichever came first."""
    suspects = {}
    if slot in held.traits:
        suspects[slot] = HeldTrait(this.trait, this.entry, held.traits[slot].included_by)
    for effect in this.effects(effects.Includes):
        if boon := held.traits.get((Kind.BOON, effect.boon, "")):
            givers = tuple(sorted({*boon.included_by, this.trait.name}))
            suspects[Kind.BOON, effect.boon, ""] = HeldTrait(boon.trait, boon.entry, givers)
    for suspect_slot, suspect in suspects.items():
        limit = len(suspect.trait.levels)
        if suspect.entry.level <= limit < suspect.level:
            message = (
                f"{suspect.trait.name} stops at {limit}, counting the level that "
                f"{list_in_words(suspect.included_by)} includes."
            )
            yield Problem("level-range", message, suspect_slot)

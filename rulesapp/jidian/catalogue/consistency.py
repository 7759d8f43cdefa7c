"""What entries say of one another, and whether it makes sense."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING

from rulesapp.catalogue.entries import Fault, Place, Reference, is_added
from rulesapp.catalogue.spec import LONGEST_LABEL, Named
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.specs import MOST_PICKS, Boon, Hitch, Pick, Skill, TalentGroup, Trait
from rulesapp.jidian.terms import ATTRIBUTES, Kind, SkillRef
from rulesapp.text.names import fold_name, list_in_words

if TYPE_CHECKING:
    from rulesapp.jidian.catalogue.entries import Catalogue

# These limits count the book's own too. They exist because a play screen tries each effect on each
# roll, and the builder may list every specialty for each pick.
MOST_IN_ALL = {"specialties": 600, "effects": 500, "picks": 100}

WEALTH = "wealth"

Causes = Iterator[tuple[Place, str]]


def references_of(catalogue: "Catalogue", entry: Named) -> Iterator[Reference]:
    yield from (Reference(place, Kind.SKILL, ref.key) for place, ref in _skills_named(entry))
    if not isinstance(entry, Trait):
        return
    for founder in _family_founders(catalogue, entry):
        yield Reference(("family",), founder.kind, founder.key)
    for index, effect in enumerate(entry.effects):
        for answer in effect.for_details:
            if sphere := catalogue.sphere_of(entry, answer):
                yield Reference(("effects", index, "for_details"), sphere.kind, sphere.key)
        if isinstance(effect, effects.Includes):
            yield Reference(("effects", index, "boon"), Kind.BOON, effect.boon)
        if isinstance(effect, effects.Requires):
            yield from (Reference(("effects", index, "boons"), Kind.BOON, k) for k in effect.boons)


def find_faults(catalogue: "Catalogue") -> Iterator[Fault]:
    for entry in catalogue.entries:
        yield from (Fault(entry, *cause) for cause in _entry_faults(catalogue, entry))
    yield from _circular_prerequisites(catalogue)
    yield from _size_faults(catalogue)


def _skills_named(entry: Named) -> Iterator[tuple[Place, SkillRef]]:
    if isinstance(entry, Skill):
        yield from ((("requires",), SkillRef(key)) for key in entry.requires)
        yield from ((("play", "resists"), SkillRef(key)) for key in entry.play.resists)
    if isinstance(entry, TalentGroup):
        yield from ((("skills",), ref) for ref in entry.skills)
        for index, pick in enumerate(entry.picks):
            yield from ((("picks", index, "options"), ref) for ref in pick.options)
    for index, effect in enumerate(entry.effects if isinstance(entry, Trait) else ()):
        if isinstance(effect, effects.SkillBonus | effects.Modifier | effects.Forbids):
            yield from ((("effects", index, "skills"), ref) for ref in effect.skills)
        if isinstance(effect, effects.SkillBonus | effects.Modifier):
            yield from ((("effects", index, "excepting"), ref) for ref in effect.excepting)
        if isinstance(effect, effects.KeepsOneSpecialty):
            yield ("effects", index, "skill"), SkillRef(effect.skill)


def _entry_faults(catalogue: "Catalogue", entry: Named) -> Causes:
    for place, ref in _skills_named(entry):
        if ref.specialty and (skill := catalogue.skills[ref.key]).specialty == "none":
            yield place, f"{skill.name} has no specialties."
    if isinstance(entry, Skill):
        yield from _skill_faults(entry)
    if isinstance(entry, TalentGroup):
        yield from _talent_group_faults(catalogue, entry)
    if isinstance(entry, Trait):
        yield from _trait_faults(catalogue, entry)
        for index, effect in enumerate(entry.effects):
            for place, cause in _effect_faults(catalogue, entry, effect):
                yield ("effects", index, *place), cause


def _skill_faults(skill: Skill) -> Causes:
    for name in (skill.name, *skill.aliases):
        place = ("name" if name == skill.name else "aliases",)
        if ":" in fold_name(name):
            yield place, "A colon sets off the specialty, so a skill's name can't have one."
        if fold_name(name) in map(fold_name, ATTRIBUTES):
            yield place, f"“{name}” is the name of an attribute."
    if skill.specialty != "none" and "(" in skill.name:
        yield ("name",), "Brackets can set off a specialty, so this skill's name can't have any."
    if skill.specialty == "none" and (skill.specialties or skill.free):
        yield ("specialty",), "It lists specialties, so it must allow them."


def _talent_group_faults(catalogue: "Catalogue", group: TalentGroup) -> Causes:
    if not group.skills and not group.picks:
        yield ("skills",), "Give it some skills, or let the player pick some."
    if sum(pick.count for pick in group.picks) > MOST_PICKS:
        yield ("picks",), f"A player can be asked to pick {MOST_PICKS} skills at most."
    boosted = {(ref.key, fold_name(ref.specialty)) for ref in group.skills}
    for index, pick in enumerate(group.picks):
        options = {(ref.key, fold_name(ref.specialty)) for ref in pick.options}
        left = {option for option in options - boosted if (option[0], "") not in boosted}
        endless = any(catalogue.skills[k].specialty == "required" for k, one in left if not one)
        if len(left) < pick.count and not endless and not pick.open:
            cause = f"List at least {pick.count} to pick from, besides those that always get it."
            yield ("picks", index, "options"), cause


def _trait_faults(catalogue: "Catalogue", trait: Trait) -> Causes:
    if (prices := [level.cp for level in trait.levels]) != sorted(prices):
        yield ("levels",), "Each level's CP is its total, so it can't be below the one before."
    if trait.repeatable and not trait.detail:
        yield ("detail",), "To be taken again, it needs a question whose answer tells them apart."
    if trait.repeatable and trait.family:
        yield ("family",), "A character holds just one of a family, so it can't be taken again."
    if trait.detail and trait.detail.spheres and trait.detail.choices:
        yield ("detail", "choices"), "The answer is a sphere or one from a list, and not both."
    if trait.price_questions and isinstance(trait, Hitch):
        yield ("price_questions",), "Only a boon can be priced by questions."
    if _is_in_anothers_new_family(catalogue, trait) and not _family_founders(catalogue, trait):
        cause = f"Nothing else is in a family called “{trait.family}”."
        yield ("family",), f"{cause} A new family takes the name of its first member."


def _is_in_anothers_new_family(catalogue: "Catalogue", trait: Trait) -> bool:
    """A family needs a second member, unless the book has it or it is named after this one."""
    if not trait.family or _gives_family_its_name(trait):
        return False
    return all(other.family != trait.family for other in catalogue.standard.traits)


def _family_founders(catalogue: "Catalogue", trait: Trait) -> list[Trait]:
    """Return the other entries without which the trait's family would be unknown."""
    others = catalogue.traits if _is_in_anothers_new_family(catalogue, trait) else ()
    kin = [other for other in others if other.family == trait.family and other.key != trait.key]
    return list(filter(_gives_family_its_name, kin)) or kin


def _gives_family_its_name(trait: Trait) -> bool:
    return fold_name(trait.family) == fold_name(trait.name[:LONGEST_LABEL])


def _condition_faults(catalogue: "Catalogue", trait: Trait, effect: effects.Effect) -> Causes:
    if (highest := max(effect.at_levels, default=0)) > len(trait.levels):
        yield ("at_levels",), f"There is no level {highest}."
    for answer in effect.for_details:
        if answer not in catalogue.detail_choices(trait):
            yield ("for_details",), f"“{answer}” isn't one of the answers to choose from."


def _effect_faults(catalogue: "Catalogue", trait: Trait, effect: effects.Effect) -> Causes:
    yield from _condition_faults(catalogue, trait, effect)
    match effect:
        case effects.SkillBonus() | effects.StatBonus() | effects.Modifier() if not effect.amount:
            yield ("amount",), "An amount of 0 does nothing."
        case effects.Modifier(rolls="attribute") if effect.skills or effect.tags:
            yield ("rolls",), "A plain attribute roll uses no skill, so this would fit no roll."
        case effects.Wealth() if trait.family != WEALTH:
            yield (), "A character has one level of wealth, so put this in the Wealth family."
        case effects.SecretHitches() if not isinstance(trait, Hitch):
            yield (), "Only a hitch can hide other hitches."
        case effects.KeepsOneSpecialty():
            yield from _kept_specialty_faults(catalogue.skills[effect.skill], trait)
        case effects.Includes():
            boon = catalogue.boons[effect.boon]
            if why := _why_not_included(trait, boon):
                yield ("boon",), f"{boon.name} can't come free with it: {why}."
        case effects.Requires():
            boons = [catalogue.boons[key] for key in effect.boons]
            if trait.family and all(boon.family == trait.family for boon in boons):
                yield ("boons",), "It can't need a boon of its own family, since they never meet."


def _kept_specialty_faults(skill: Skill, trait: Trait) -> Causes:
    if not skill.free:
        yield ("skill",), f"{skill.name} has no free specialties."
    elif not (trait.detail and set(skill.free.specialties) & set(trait.detail.choices)):
        yield (), f"It needs a question with {list_in_words(skill.free.specialties)} as answers."


def _why_not_included(trait: Trait, boon: Boon) -> str:
    if any(isinstance(effect, effects.Includes | effects.Requires) for effect in boon.effects):
        return "that one includes or needs a boon itself"
    if boon.detail or boon.price_questions:
        return "that one asks the player a question"
    return "that one is in a family" if boon.family else ""


def _circular_prerequisites(catalogue: "Catalogue") -> Iterator[Fault]:
    """The fault is put on homebrew, if the circle has any."""
    for kind in (Kind.SKILL, Kind.BOON):
        entries = catalogue.by_kind[kind]
        needs = {
            key: {ref.key: ref.place for ref in catalogue.prerequisites(entry)}
            for key, entry in entries.items()
        }
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            circle = error.args[1][:0:-1]
            homebrew = catalogue.homebrew.get(kind, {})
            start = max(range(len(circle)), key=lambda i: circle[i] in homebrew)
            first, *rest = (entries[key] for key in (*circle[start:], *circle[: start + 1]))
            chain = ", which needs ".join(entry.name for entry in rest)
            cause = f"The prerequisites go round in a circle: {first.name} needs {chain}."
            yield Fault(first, needs[first.key][rest[0].key], cause)


def _size_faults(catalogue: "Catalogue") -> Iterator[Fault]:
    for field, most in MOST_IN_ALL.items():
        counts = [(_total_size(getattr(entry, field, ())), entry) for entry in catalogue.entries]
        if sum(count for count, _ in counts) > most:
            _, entry = max(counts, key=lambda each: (each[0], is_added(each[1])))
            yield Fault(entry, (field,), f"The rules can hold {most} {field} in all.")


def _total_size(items: Iterable[object]) -> int:
    return sum(item.count if isinstance(item, Pick) else 1 for item in items)

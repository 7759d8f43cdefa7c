"""Articles on skills, each with the boons, hitches and talent groups that bear on it."""

from collections.abc import Iterable, Iterator

from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Role, Skill
from rulesapp.jidian.reference.effects import amount, every_effect
from rulesapp.jidian.reference.links import link_to
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.terms import Defense, SkillRef
from rulesapp.reference.articles import Article, Fact, Link
from rulesapp.text.names import listed
from rulesapp.text.phrasing import signed, span

DEFENSES: dict[Defense, str] = {
    "dodge": "Dodge",
    "block": "Block",
    "parry": "Parry",
    "close_combat": "Close combat",
}
SHARES = {"full": "its level", "half": "half its level, rounded up", "none": "nothing"}


def skill_article(book: Rulebook, skill: Skill) -> Article:
    catalogue = book.catalogue
    marks = [listed(skill.attributes, "or"), *map(str.capitalize, skill.tags)]
    if skill.trained_only:
        marks.append("Trained only")
    related = {
        "Needs a level of": (link_to(catalogue.skills[key]) for key in skill.requires),
        "Opens": (link_to(s) for s in catalogue.skills.values() if skill.key in s.requires),
        "Boosted by": _boosts(catalogue, skill),
        "Can be picked for": _picks(catalogue, skill),
        "Ruled out by": _bans(catalogue, skill),
    }
    linked = (Fact(label, links=tuple(dict.fromkeys(links))) for label, links in related.items())
    facts = [*_own_facts(skill), *(fact for fact in linked if fact.links)]
    if helpers := dict.fromkeys(_helpers(catalogue, skill)):
        facts.append(Fact("Helped at times by", f"{listed(helpers)}."))
    price = f"{span(book.rules.skill_cp)} CP a level"
    return Article(skill, tuple(facts), tuple(marks), price, house_rule=True)


def with_role(catalogue: Catalogue, role: Role) -> tuple[Link, ...]:
    return tuple(link_to(skill) for skill in catalogue.skills.values() if role in skill.play.roles)


def _own_facts(skill: Skill) -> Iterator[Fact]:
    if skill.specialty != "none":
        label = "Needs a specialty" if skill.specialty == "required" else "May have a specialty"
        text = listed((*skill.specialties, "one that you name"), "or")
        apart = " Knowing one is no help with another." if skill.unrelated_specialties else ""
        yield Fact(label, f"{text[0].upper()}{text[1:]}.{apart}")
    if skill.defends:
        share = SHARES[skill.defends.share]
        yield Fact(f"{DEFENSES[skill.defends.defense]} defense", f"Once trained, it adds {share}.")
    if (free := skill.free) and free.specialties:
        yield Fact("Free", f"{listed(free.specialties)}, at your starting {free.attribute}.")


def _boosts(catalogue: Catalogue, skill: Skill) -> Iterator[Link]:
    for trait, effect in every_effect(catalogue):
        if isinstance(effect, effects.SkillBonus) and _naming(skill, effect.skills):
            which = _which(skill, effect.skills) + _which(skill, effect.excepting, "not ")
            yield link_to(trait, amount(effect) + which)
    for group in catalogue.talents.values():
        if _naming(skill, group.skills):
            yield link_to(group, signed(group.bonus) + _which(skill, group.skills))


def _picks(catalogue: Catalogue, skill: Skill) -> Iterator[Link]:
    for group in catalogue.talents.values():
        if any(_naming(skill, pick.options) for pick in group.picks):
            yield link_to(group, signed(group.bonus))


def _helpers(catalogue: Catalogue, skill: Skill) -> Iterator[str]:
    for trait, effect in every_effect(catalogue):
        if isinstance(effect, effects.Modifier) and effect.amount > 0 and _singles(effect, skill):
            yield trait.name


def _singles(modifier: effects.Modifier, skill: Skill) -> bool:
    """One that fits all of an attribute's skills says nothing about this one."""
    if modifier.rolls in ("attribute", "resistance") or SkillRef(skill.key) in modifier.excepting:
        return False
    if modifier.attributes and not set(modifier.attributes) & set(skill.attributes):
        return False
    if modifier.skills or modifier.tags:
        return bool(_naming(skill, modifier.skills) or set(modifier.tags) & set(skill.tags))
    return bool(modifier.excepting)


def _bans(catalogue: Catalogue, skill: Skill) -> Iterator[Link]:
    for trait, effect in every_effect(catalogue):
        if isinstance(effect, effects.Forbids) and _naming(skill, effect.skills):
            yield link_to(trait, _which(skill, effect.skills).strip())
        elif isinstance(effect, effects.KeepsOneSpecialty) and effect.skill == skill.key:
            yield link_to(trait, "(one of the free specialties)")


def _naming(skill: Skill, refs: Iterable[SkillRef]) -> list[SkillRef]:
    return [ref for ref in refs if ref.key == skill.key]


def _which(skill: Skill, refs: Iterable[SkillRef], prefix: str = "") -> str:
    """Such as " (Pistol and Rifle)". Nothing where the whole skill is meant."""
    specialties = [ref.specialty for ref in _naming(skill, refs)]
    return f" ({prefix}{listed(specialties)})" if specialties and all(specialties) else ""

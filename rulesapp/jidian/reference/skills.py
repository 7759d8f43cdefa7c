"""Articles on skills, each with the boons, hitches and talent groups that bear on it."""

from collections.abc import Iterable, Iterator

from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Skill
from rulesapp.jidian.reference.effects import amount_in_words, every_effect
from rulesapp.jidian.reference.links import link_to
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.terms import Defense, SkillRef
from rulesapp.reference.articles import Article, Fact, Link
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import range_in_words, with_sign

DEFENSES: dict[Defense, str] = {
    "dodge": "Dodge",
    "block": "Block",
    "parry": "Parry",
    "close_combat": "Close combat",
}
SHARES = {"full": "its level", "half": "half its level, rounded up", "none": "nothing"}


def skill_article(book: Rulebook, skill: Skill) -> Article:
    catalogue = book.catalogue
    tags = [list_in_words(skill.attributes, "or"), *map(str.capitalize, skill.tags)]
    if skill.trained_only:
        tags.append("Trained only")
    related = {
        "Needs a level of": (link_to(catalogue.skills[key]) for key in skill.requires),
        "Opens": (link_to(s) for s in catalogue.skills.values() if skill.key in s.requires),
        "Boosted by": _bonus_links(catalogue, skill),
        "Can be picked for": _pick_links(catalogue, skill),
        "Ruled out by": _ban_links(catalogue, skill),
    }
    linked = (Fact(label, links=tuple(dict.fromkeys(links))) for label, links in related.items())
    facts = [*_own_facts(skill), *(fact for fact in linked if fact.links)]
    if helpers := dict.fromkeys(_helpful_trait_names(catalogue, skill)):
        facts.append(Fact("Helped at times by", f"{list_in_words(helpers)}."))
    price = f"{range_in_words(book.rules.skill_cp)} CP a level"
    return Article(skill, tuple(facts), tuple(tags), price, house_rule=True)


def _own_facts(skill: Skill) -> Iterator[Fact]:
    if skill.specialty != "none":
        label = "Needs a specialty" if skill.specialty == "required" else "May have a specialty"
        text = list_in_words((*skill.specialties, "one that you name"), "or")
        apart = " Knowing one is no help with another." if skill.unrelated_specialties else ""
        yield Fact(label, f"{text[0].upper()}{text[1:]}.{apart}")
    if skill.defends:
        share = SHARES[skill.defends.share]
        yield Fact(f"{DEFENSES[skill.defends.defense]} defense", f"Once trained, it adds {share}.")
    if (free := skill.free) and free.specialties:
        yield Fact("Free", f"{list_in_words(free.specialties)}, at your starting {free.attribute}.")


def _bonus_links(catalogue: Catalogue, skill: Skill) -> Iterator[Link]:
    for trait, effect in every_effect(catalogue):
        if isinstance(effect, effects.SkillBonus) and _refs_to(skill, effect.skills):
            only = _specialties_in_words(skill, effect.skills)
            but = _specialties_in_words(skill, effect.excepting, "not ")
            yield link_to(trait, amount_in_words(effect) + only + but)
    for group in catalogue.talents.values():
        if _refs_to(skill, group.skills):
            only = _specialties_in_words(skill, group.skills)
            yield link_to(group, with_sign(group.bonus) + only)


def _pick_links(catalogue: Catalogue, skill: Skill) -> Iterator[Link]:
    for group in catalogue.talents.values():
        if any(_refs_to(skill, pick.options) for pick in group.picks):
            yield link_to(group, with_sign(group.bonus))


def _helpful_trait_names(catalogue: Catalogue, skill: Skill) -> Iterator[str]:
    for trait, effect in every_effect(catalogue):
        if (
            isinstance(effect, effects.Modifier)
            and effect.amount > 0
            and _singles_out(effect, skill)
        ):
            yield trait.name


def _singles_out(modifier: effects.Modifier, skill: Skill) -> bool:
    """A modifier that fits all of an attribute's skills is not worth naming under each."""
    if modifier.rolls in ("attribute", "resistance") or SkillRef(skill.key) in modifier.excepting:
        return False
    if modifier.attributes and not set(modifier.attributes) & set(skill.attributes):
        return False
    if modifier.skills or modifier.tags:
        return bool(_refs_to(skill, modifier.skills) or set(modifier.tags) & set(skill.tags))
    return bool(modifier.excepting)


def _ban_links(catalogue: Catalogue, skill: Skill) -> Iterator[Link]:
    for trait, effect in every_effect(catalogue):
        if isinstance(effect, effects.Forbids) and _refs_to(skill, effect.skills):
            yield link_to(trait, _specialties_in_words(skill, effect.skills).strip())
        elif isinstance(effect, effects.KeepsOneSpecialty) and effect.skill == skill.key:
            yield link_to(trait, "(one of the free specialties)")


def _refs_to(skill: Skill, refs: Iterable[SkillRef]) -> list[SkillRef]:
    return [ref for ref in refs if ref.key == skill.key]


def _specialties_in_words(skill: Skill, refs: Iterable[SkillRef], prefix: str = "") -> str:
    """Return text such as " (Pistol and Rifle)", or none if the whole skill is meant."""
    specialties = [ref.specialty for ref in _refs_to(skill, refs)]
    return f" ({prefix}{list_in_words(specialties)})" if specialties and all(specialties) else ""

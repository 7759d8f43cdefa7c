"""Articles on skills, and each skill's fields in words."""

from collections.abc import Iterable, Iterator

from rulesapp.catalogue.spec import Named
from rulesapp.percentile.catalogue.specs import Multiple, Skill, Tag
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import SkillRef
from rulesapp.reference.articles import Article, Fact, Link
from rulesapp.reference.games import Particulars
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import in_words

SLUG = "skills"
TAG_LINKS: dict[Tag, Link] = {
    "combat": Link("Affected by zero-G", "play", "zero-g"),
    "dodge": Link("A dodge in zero-G", "play", "zero-g"),
    "zero-g": Link("The zero-G table", "play", "zero-g"),
    "close-combat": Link("Held back by a combat suit", "play", "combat-suits"),
    "suit": Link("Fighting in a combat suit", "play", "combat-suits"),
    "upkeep": Link("Stripping or cleaning weapons", "", "weapon-groups"),
    "unseen": Link("Rolled unseen", "play", "checks"),
}


def skill_article(book: Rulebook, skill: Skill) -> Article:
    tags = {"Knowledge": skill.knowledge, "Weapon group": skill.is_group}
    facts = [
        Fact("Attribute", f"{_average_in_words(skill.attributes)}."),
        Fact("Base", f"{_base_in_words(skill)}."),
        *_specifics_facts(book, skill),
        *(Fact("When rolled", f"{_multiple_in_words(each)}.") for each in skill.multiples),
    ]
    if skill.tags:
        facts.append(Fact("In play", links=tuple(TAG_LINKS[tag] for tag in skill.tags)))
    shown = tuple(tag for tag, holds in tags.items() if holds)
    return Article(skill, tuple(facts), shown, f"Cost {skill.cost} xp")


def fields_in_words(book: Rulebook, entry: Named) -> Particulars:
    if not isinstance(entry, Skill):
        return
    yield "Cost", f"{entry.cost} xp"
    yield "Attribute", _average_in_words(entry.attributes)
    yield "Base", _base_in_words(entry)
    yield "Knowledge skill", in_words(entry.knowledge)
    yield "Weapon group", in_words(entry.is_group)
    yield "Weapons" if entry.is_group else "Languages", in_words(entry.suggestions)
    yield "Native level", str(entry.native_base or "")
    yield from (("When rolled", _multiple_in_words(each)) for each in entry.multiples)
    yield "In play", ", ".join(TAG_LINKS[tag].label for tag in entry.tags)


def links_to(skills: Iterable[Skill]) -> tuple[Link, ...]:
    return tuple(Link(skill.name, SLUG, skill.key) for skill in skills)


def _specifics_facts(book: Rulebook, skill: Skill) -> Iterator[Fact]:
    names = list_in_words((*skill.suggestions, "any that you name"), "or")
    names = f"{names[0].upper()}{names[1:]}."
    if skill.is_group:
        cost = book.cost(SkillRef(skill.key, "any weapon"))
        yield Fact("Weapons", f"{names} Each costs {cost} xp a raise.")
    elif skill.specifics == "languages":
        yield Fact("Languages", names, links=(Link("The language table", "", "languages"),))


def _base_in_words(skill: Skill) -> str:
    base = skill.base
    return skill.shown(base).capitalize() if isinstance(base, int) else _average_in_words(base)


def _average_in_words(attributes: tuple[str, ...]) -> str:
    return attributes[0] if len(attributes) == 1 else f"The average of {list_in_words(attributes)}"


def _multiple_in_words(multiple: Multiple) -> str:
    ease = f", and an easy task adds up to {multiple.most_ease} levels"
    return f"{multiple.attribute} × the level{ease if multiple.most_ease else ''}"

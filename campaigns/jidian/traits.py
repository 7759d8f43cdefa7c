"""What the roster and the charts can show of a Ji Dian character."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from campaigns.roster.traits import ATTRIBUTES, HITCHES, SKILLS, SPHERES, Rating, Trait, with_detail
from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.jidian import terms
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.wording import entry_title


def traits_in(catalogue: Catalogue) -> list[Trait]:
    groups: dict[str, Mapping[str, Named]] = {
        SKILLS: catalogue.skills,
        SPHERES: catalogue.spheres,
        HITCHES: catalogue.hitches,
    }
    return [Trait(f"attribute.{name}", name, ATTRIBUTES) for name in terms.ATTRIBUTES] + [
        Trait(f"{spec.kind}.{spec.key}", spec.name, group, spec.withdrawn)
        for group, specs in groups.items()
        for spec in sorted(specs.values(), key=lambda spec: spec.name)
    ]


def ratings_of(sheet: Sheet) -> Iterator[Rating]:
    book = sheet.book
    for name, score in sheet.attributes.items():
        yield Rating(f"attribute.{name}", score, "", f"{name} {score}", str(score), score > 0)
    for talent in sheet.held.of_kind(terms.Kind.TALENT):
        yield _rating(book, talent, "yes")
    for skill in sheet.held.skills.values():
        yield _rating(book, skill, with_detail(skill.detail, skill.level))
    for held in sheet.held.traits.values():
        detail, level = held.entry.detail, held.level if len(held.trait.levels) > 1 else ""
        entry = replace(held.entry, level=held.level)
        yield (rating := _rating(book, entry, with_detail(detail, level) or "yes"))
        if entry.kind == terms.Kind.BOON and (
            sphere := book.catalogue.sphere_of(held.trait, detail)
        ):
            yield Rating(f"sphere.{sphere.key}", held.level, "", rating.title, str(held.level))


def _rating(book: Rulebook, entry: Entry, words: str) -> Rating:
    key, title = f"{entry.kind}.{entry.key}", entry_title(book, entry)
    return Rating(key, entry.level, entry.detail, title, words, is_held=entry.level > 0)

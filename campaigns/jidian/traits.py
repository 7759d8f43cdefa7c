"""What the roster and the charts can show of a Ji Dian character."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from campaigns.roster.traits import ATTRIBUTES, HITCHES, SKILLS, SPHERES, Rating, Trait, with_detail
from characters.jidian.loading import LoadedCharacter
from rulesapp.catalogue.spec import Named
from rulesapp.jidian import terms
from rulesapp.jidian.catalogue.entries import Catalogue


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


def ratings_of(loaded: LoadedCharacter) -> dict[str, Rating]:
    by_key = defaultdict(list)
    for key, rating in _each_rating(loaded):
        by_key[key].append(rating)
    return {
        key: Rating(
            value=max(each.value for each in found),
            words=", ".join(each.words for each in found),
            is_secret=any(each.is_secret for each in found),
        )
        for key, found in by_key.items()
    }


def _each_rating(loaded: LoadedCharacter) -> Iterator[tuple[str, Rating]]:
    """A key comes once for each of its specialties or details."""
    sheet = loaded.sheet_with_secrets
    for name, score in sheet.attributes.items():
        yield f"attribute.{name}", Rating(score, str(score))
    for skill in sheet.held.skills.values():
        yield f"skill.{skill.key}", Rating(skill.level, with_detail(skill.detail, skill.level))
    for held in sheet.boons:
        if sphere := sheet.book.catalogue.sphere_of(held.trait, held.entry.detail):
            yield f"sphere.{sphere.key}", Rating(held.level, str(held.level))
    for held in sheet.hitches:
        level = held.level if len(held.trait.levels) > 1 else ""
        words = with_detail(held.entry.detail, level) or "yes"
        is_secret = held.entry in loaded.hidden
        yield f"hitch.{held.entry.key}", Rating(held.level, words, is_secret=is_secret)

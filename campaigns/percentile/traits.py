"""What the roster and the charts can show of a percentile character."""

from collections.abc import Iterator

from campaigns.roster.traits import ATTRIBUTES, SKILLS, Rating, Trait, with_detail
from rulesapp.percentile import terms
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.sheet.sheet import Sheet


def traits_in(catalogue: Catalogue) -> list[Trait]:
    skills = sorted(catalogue.skills.values(), key=lambda skill: skill.name)
    return [Trait(f"attribute.{name}", name, ATTRIBUTES) for name in terms.ATTRIBUTES] + [
        Trait(f"skill.{skill.key}", skill.name, SKILLS, skill.withdrawn) for skill in skills
    ]


def ratings_of(sheet: Sheet) -> Iterator[Rating]:
    """A skill has a line of its own, and one for each of its weapons or languages."""
    for name, score in sheet.attributes.items():
        yield Rating(f"attribute.{name}", score, "", f"{name} {score}", str(score))
    for line in sheet.skills:
        shown = line.skill.shown(line.total.value)
        yield Rating(
            key=f"skill.{line.ref.key}",
            value=line.total.value,
            detail=line.ref.detail,
            title=f"{line.name} {shown}",
            words=with_detail(line.ref.detail, shown),
            is_held=bool(line.raises or line.native),
        )

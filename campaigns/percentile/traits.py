"""What the roster and the charts can show of a percentile character."""

from collections import defaultdict

from campaigns.roster.traits import ATTRIBUTES, SKILLS, Rating, Trait, with_detail
from characters.percentile.loading import LoadedCharacter
from rulesapp.percentile import terms
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.sheet.skills import SkillLine


def traits_in(catalogue: Catalogue) -> list[Trait]:
    skills = sorted(catalogue.skills.values(), key=lambda skill: skill.name)
    return [Trait(f"attribute.{name}", name, ATTRIBUTES) for name in terms.ATTRIBUTES] + [
        Trait(f"skill.{skill.key}", skill.name, SKILLS, skill.withdrawn) for skill in skills
    ]


def ratings_of(loaded: LoadedCharacter) -> dict[str, Rating]:
    sheet, by_key = loaded.sheet, defaultdict(list)
    for line in sheet.skills:
        by_key[f"skill.{line.ref.key}"].append(line)
    scores = {f"attribute.{name}": Rating(n, str(n)) for name, n in sheet.attributes.items()}
    return scores | {key: _rating_of(lines) for key, lines in by_key.items()}


def _rating_of(lines: list[SkillLine]) -> Rating:
    """A skill has a line of its own, and one for each of its weapons or languages."""
    words = (with_detail(line.ref.detail, line.skill.shown(line.total.value)) for line in lines)
    return Rating(
        value=max(line.total.value for line in lines),
        words=", ".join(words),
        is_held=any(line.raises or line.native for line in lines),
    )

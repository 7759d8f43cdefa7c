"""Answers "who has ...?" in Ji Dian Station."""

from campaigns.roster import query
from campaigns.roster.query import Criterion
from characters.jidian.loading import LoadedCharacter
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Skill, Sphere
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.terms import ATTRIBUTES, Kind
from rulesapp.text.names import fold_name


class RosterQuery(query.RosterQuery[Catalogue]):
    example = "Underworld 2 or Streetwise 3"
    attributes = ATTRIBUTES
    kinds = (Kind.SKILL, Kind.BOON, Kind.HITCH, Kind.TALENT)

    @staticmethod
    def known_names(catalogue: Catalogue) -> list[str]:
        return sorted({*ATTRIBUTES, *(spec.name for spec in catalogue.entries)})

    def criteria_for(self, name: str, least: int | None) -> list[Criterion]:
        catalogue = self.catalogue
        name, _, detail = (part.strip() for part in name.partition(":"))
        folded = fold_name(name)
        found = [
            Criterion(f"attribute.{a}", "", least) for a in ATTRIBUTES if fold_name(a) == folded
        ]
        for kind in self.kinds:
            if spec := catalogue.find(kind, name):
                narrowed = spec.spelled(detail) if isinstance(spec, Skill) else detail
                found.append(Criterion(f"{kind}.{spec.key}", narrowed, least))
        if not found:
            found = [
                Criterion(f"skill.{skill.key}", specialty, least)
                for skill in catalogue.skills.values()
                if (specialty := skill.spelled(name)) in skill.specialties
            ]
        for boon in catalogue.boons.values():
            # A sphere may be asked for with its boon's name, as in "Underworld influence".
            sphere = catalogue.find(Sphere.kind, folded.replace(fold_name(boon.name), ""))
            if sphere and boon.detail and boon.detail.spheres:
                found.append(Criterion(f"boon.{boon.key}", sphere.name, least))
        return found


def secrets_to_settle(loaded: LoadedCharacter) -> list[str]:
    sheet, hidden = loaded.sheet, loaded.hidden
    waits = {
        "secret hitches": loaded.as_staff and secrets.secret_allowance(sheet, hidden).left > 0,
        "a secret clash": hidden and secrets.secret_clashes(sheet, hidden),
    }
    return [words for words, does in waits.items() if does]

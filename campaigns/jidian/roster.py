"""Answers "who has ...?" in Ji Dian Station."""

from dataclasses import replace

from campaigns.roster import query
from characters.jidian.loading import LoadedCharacter
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Skill, Sphere
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.terms import ATTRIBUTES, Kind
from rulesapp.jidian.wording import entry_title
from rulesapp.text.names import fold_name


class RosterQuery(query.RosterQuery[Entry]):
    """A criterion is met at its level or above, by an entry whose detail contains its own."""

    example = "Surgery 3, an Enemy, Underworld"
    attributes = ATTRIBUTES
    kinds = (Kind.SKILL, Kind.BOON, Kind.HITCH, Kind.TALENT)
    catalogue: Catalogue

    @staticmethod
    def known_names(catalogue: Catalogue) -> list[str]:
        return sorted({*ATTRIBUTES, *(spec.name for spec in catalogue.entries)})

    def criteria_for(self, name: str, least: int | None) -> list[Entry]:
        catalogue, level = self.catalogue, 1 if least is None else least
        name, _, detail = (part.strip() for part in name.partition(":"))
        folded = fold_name(name)
        found = [
            Entry(Kind.ATTRIBUTE, a, level=level) for a in ATTRIBUTES if fold_name(a) == folded
        ]
        for kind in self.kinds:
            if spec := catalogue.find(kind, name):
                narrowed = spec.spelled(detail) if isinstance(spec, Skill) else detail
                found.append(Entry(kind, spec.key, narrowed, level))
        if not found:
            found = [
                Entry(Kind.SKILL, skill.key, specialty, level)
                for skill in catalogue.skills.values()
                if (specialty := skill.spelled(name)) in skill.specialties
            ]
        for boon in catalogue.boons.values():
            # A sphere may be asked for with its boon's name, as in "Underworld influence".
            sphere = catalogue.find(Sphere.kind, folded.replace(fold_name(boon.name), ""))
            if sphere and boon.detail and boon.detail.spheres:
                found.append(Entry(Kind.BOON, boon.key, sphere.name, level))
        return found

    def matches_on(self, loaded: LoadedCharacter) -> list[query.Match]:
        held = loaded.sheet_with_secrets.held
        entries = [*held.of_kind(Kind.ATTRIBUTE, Kind.TALENT), *held.skills.values()]
        levels = [(entry, entry.level) for entry in entries]
        levels += [(trait.entry, trait.level) for trait in held.traits.values()]
        return [
            query.Match(entry_title(loaded.book, replace(e, level=level)), e in loaded.hidden)
            for e, level in levels
            if any(_meets(criterion, e, level) for criterion in self.criteria)
            or (e.detail and self.asks_for_own_words(f"{loaded.book.name(e)} {e.detail}", level))
        ]


def _meets(criterion: Entry, entry: Entry, level: int) -> bool:
    same = (criterion.kind, criterion.key) == (entry.kind, entry.key) and level >= criterion.level
    return same and fold_name(criterion.detail) in fold_name(entry.detail)


def secrets_to_settle(loaded: LoadedCharacter) -> list[str]:
    sheet, hidden = loaded.sheet, loaded.hidden
    waits = {
        "secret hitches": loaded.as_staff and secrets.secret_allowance(sheet, hidden).left > 0,
        "a secret clash": hidden and secrets.secret_clashes(sheet, hidden),
    }
    return [words for words, does in waits.items() if does]

"""Everything that can be chosen, with its cross-references checked."""

from collections.abc import Iterable, Iterator

from rulesapp.catalogues import CatalogueError, NamedEntries
from rulesapp.jidian import effects
from rulesapp.jidian.specs import Boon, Hitch, Skill, Sphere, TalentGroup, Trait
from rulesapp.jidian.terms import Kind, SkillRef
from rulesapp.spec import Named


class Catalogue(NamedEntries):
    FILES = {
        "skills": Skill,
        "boons": Boon,
        "hitches": Hitch,
        "talent_groups": TalentGroup,
        "spheres": Sphere,
    }

    def __init__(self, entries: Iterable[Named]) -> None:
        super().__init__(entries)
        self.skills = {e.key: e for e in self.entries if isinstance(e, Skill)}
        self.boons = {e.key: e for e in self.entries if isinstance(e, Boon)}
        self.hitches = {e.key: e for e in self.entries if isinstance(e, Hitch)}
        self.talents = {e.key: e for e in self.entries if isinstance(e, TalentGroup)}
        self.spheres = {e.key: e for e in self.entries if isinstance(e, Sphere)}
        self.with_free_levels = [skill for skill in self.skills.values() if skill.free]
        self._check_references()

    def trait(self, kind: str, key: str) -> Trait:
        return self.boons[key] if kind == Kind.BOON else self.hitches[key]

    def skill_name(self, ref: SkillRef) -> str:
        name = self.skills[ref.key].name
        return f"{name}: {ref.specialty}" if ref.specialty else name

    def detail_choices(self, trait: Trait) -> tuple[str, ...]:
        if trait.detail is None:
            return ()
        if trait.detail.spheres:
            return tuple(sphere.name for sphere in self.spheres.values())
        return trait.detail.choices

    def _check_references(self) -> None:
        for entries in self.by_kind.values():
            for entry in entries.values():
                for kind, key in references(entry):
                    if key not in self.by_kind[kind]:
                        raise CatalogueError(f"{entry.name} names an unknown {kind}, “{key}”.")


def references(entry: Named) -> Iterator[tuple[str, str]]:
    refs: list[SkillRef] = []
    if isinstance(entry, Skill):
        refs += map(SkillRef, entry.requires)
    elif isinstance(entry, TalentGroup):
        refs += [*entry.skills, *(ref for pick in entry.picks for ref in pick.options)]
    for effect in entry.effects if isinstance(entry, Trait) else ():
        match effect:
            case effects.SkillBonus() | effects.Modifier():
                refs += effect.skills + effect.excepting
            case effects.Forbids():
                refs += effect.skills
            case effects.KeepsOneSpecialty():
                refs.append(SkillRef(effect.skill))
            case effects.Includes():
                yield Kind.BOON, effect.boon
            case effects.Requires():
                yield from ((Kind.BOON, key) for key in effect.boons)
    yield from ((Kind.SKILL, ref.key) for ref in refs)

"""Everything that can be chosen, with its cross-references checked."""

from collections.abc import Iterable, Iterator

from rulesapp.catalogue.entries import Fault, NamedEntries, Reference
from rulesapp.catalogue.spec import Named
from rulesapp.jidian.catalogue import consistency
from rulesapp.jidian.catalogue.specs import Boon, Hitch, Skill, Sphere, TalentGroup, Trait
from rulesapp.jidian.terms import Kind, SkillRef
from rulesapp.text.ranking import Searchable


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
        self.traits: list[Trait] = [*self.boons.values(), *self.hitches.values()]
        self.with_free_levels = [skill for skill in self.skills.values() if skill.free]
        self._check_references()

    def trait(self, kind: str, key: str) -> Trait:
        return self.boons[key] if kind == Kind.BOON else self.hitches[key]

    def sphere_of(self, trait: Trait, detail: str) -> Sphere | None:
        """Return the sphere that the detail names, if the trait asks for one."""
        found = self.find(Sphere.kind, detail) if trait.detail and trait.detail.spheres else None
        return found if isinstance(found, Sphere) else None

    def prerequisites(self, entry: Named) -> list[Reference]:
        return [ref for ref in self.references(entry) if ref.place[-1] in ("requires", "boons")]

    def skill_name(self, ref: SkillRef) -> str:
        name = self.skills[ref.key].name
        return f"{name}: {ref.specialty}" if ref.specialty else name

    def detail_choices(self, trait: Trait) -> tuple[str, ...]:
        if trait.detail is None:
            return ()
        if trait.detail.spheres:
            return tuple(sphere.name for sphere in self.spheres.values())
        return trait.detail.choices

    def searchable_details(self, entry: Named) -> list[Searchable]:
        if isinstance(entry, Skill):
            spellings = entry.specialty_aliases.items()
            return [
                Searchable(name, tuple(alias for alias, meant in spellings if meant == name))
                for name in entry.specialties
            ]
        if not isinstance(entry, Trait) or entry.detail is None:
            return []
        if entry.detail.spheres:
            spheres = (sphere for sphere in self.spheres.values() if not sphere.withdrawn)
            return [Searchable(s.name, s.aliases, keywords=s.keywords) for s in spheres]
        return [Searchable(choice) for choice in entry.detail.choices]

    def references(self, entry: Named) -> Iterator[Reference]:
        return consistency.references_of(self, entry)

    def faults(self) -> Iterator[Fault]:
        return consistency.find_faults(self)

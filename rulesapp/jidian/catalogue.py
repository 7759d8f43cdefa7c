"""Everything that can be chosen, with its cross-references checked."""

from collections.abc import Iterable, Iterator, Mapping

from rulesapp.jidian import effects
from rulesapp.jidian.specs import Boon, Hitch, Skill, Sphere, TalentGroup, Trait
from rulesapp.jidian.terms import Kind, SkillRef
from rulesapp.names import fold
from rulesapp.spec import Named


class CatalogueError(ValueError):
    pass


class Catalogue:
    def __init__(self, entries: Iterable[Named]) -> None:
        ordered = sorted(entries, key=lambda entry: entry.name.casefold())
        self.skills = {e.key: e for e in ordered if isinstance(e, Skill)}
        self.boons = {e.key: e for e in ordered if isinstance(e, Boon)}
        self.hitches = {e.key: e for e in ordered if isinstance(e, Hitch)}
        self.talents = {e.key: e for e in ordered if isinstance(e, TalentGroup)}
        self.spheres = {e.key: e for e in ordered if isinstance(e, Sphere)}
        self.by_kind: Mapping[str, Mapping[str, Named]] = {
            Skill.kind: self.skills,
            Boon.kind: self.boons,
            Hitch.kind: self.hitches,
            TalentGroup.kind: self.talents,
            Sphere.kind: self.spheres,
        }
        self.with_free_levels = [skill for skill in self.skills.values() if skill.free]
        self._by_name = {kind: _by_name(held.values()) for kind, held in self.by_kind.items()}
        self._check_references()

    def trait(self, kind: str, key: str) -> Trait:
        return self.boons[key] if kind == Kind.BOON else self.hitches[key]

    def find(self, kind: str, name: str) -> Named | None:
        """The entry that goes by this name, however it is spelled."""
        return self._by_name[kind].get(fold(name))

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
                for kind, key in _references(entry):
                    if key not in self.by_kind[kind]:
                        raise CatalogueError(f"{entry.name} names an unknown {kind}, “{key}”.")


def _by_name(entries: Iterable[Named]) -> dict[str, Named]:
    found: dict[str, Named] = {}
    for entry in entries:
        for name in (entry.name, *entry.aliases):
            if found.setdefault(fold(name), entry) is not entry:
                raise CatalogueError(
                    f"“{name}” could mean {found[fold(name)].name} or {entry.name}."
                )
    return found


def _references(entry: Named) -> Iterator[tuple[str, str]]:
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

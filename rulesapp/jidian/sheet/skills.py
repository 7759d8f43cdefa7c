"""Skill totals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.specs import Skill
from rulesapp.jidian.sheet.holdings import Holdings, picked_skills, skill_ref
from rulesapp.jidian.terms import Kind, SkillRef
from rulesapp.text.names import fold_name

UNTRAINED = -3
UNFAMILIAR = -2


@dataclass(frozen=True, slots=True)
class SkillLine:
    ref: SkillRef
    name: str
    attribute: str
    level: int
    bonuses: tuple[Term, ...]
    # This is None if it cannot be rolled, and `why_not` then says why.
    total: Total | None
    why_not: str = ""

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.bonuses)

    @property
    def explanation(self) -> str:
        if self.total is None:
            return self.why_not
        return f"{self.name} {self.total.value} = {self.total.reasons}"


class Bonus(NamedTuple):
    term: Term
    skills: tuple[SkillRef, ...]
    excepting: tuple[SkillRef, ...] = ()

    def applies_to(self, ref: SkillRef) -> bool:
        return ref.is_among(self.skills) and not ref.is_among(self.excepting)


class Skills:
    def __init__(self, held: Holdings) -> None:
        self._held = held
        self._catalogue = held.book.catalogue
        self._bonuses: dict[str, list[Bonus]] = {}
        for bonus in _skill_bonuses(held):
            for key in {ref.key for ref in bonus.skills}:
                self._bonuses.setdefault(key, []).append(bonus)

    def line(self, ref: SkillRef) -> SkillLine:
        skill = self._catalogue.skills[ref.key]
        name = self._catalogue.skill_name(ref)
        attribute = max(skill.attributes, key=self._held.attribute)
        level = self._held.level((Kind.SKILL, ref.key, fold_name(ref.specialty)))
        bonuses = tuple(b.term for b in self._bonuses.get(ref.key, ()) if b.applies_to(ref))
        training = self._training_terms(skill, level)
        if self._held.attribute(attribute) <= 0:
            why_not = f"{name} can't be rolled with {attribute} 0."
        elif not training:
            why_not = f"{name} can't be rolled without training."
        else:
            total = Total.of(self._held.attribute_term(attribute), *training, *bonuses)
            return SkillLine(ref, name, attribute, level, bonuses, total)
        return SkillLine(ref, name, attribute, level, bonuses, None, why_not)

    def notable_lines(self) -> list[SkillLine]:
        """List every skill that has a level, and every one that a bonus names."""
        refs = {(r.key, fold_name(r.specialty)): r for r in self._named_by_bonuses()}
        refs |= {(key, name): skill_ref(e) for (_, key, name), e in self._held.skills.items()}
        return sorted(map(self.line, refs.values()), key=lambda line: line.name.casefold())

    def _training_terms(self, skill: Skill, level: int) -> tuple[Term, ...]:
        kin = [] if skill.unrelated_specialties else self._held.skills_by_key.get(skill.key, [])
        best = max(kin, key=lambda entry: entry.level, default=None)
        if best and (level == 0 or best.level + UNFAMILIAR > level):
            source = best.detail or skill.name
            return Term(f"{source} level", best.level), Term("unfamiliar", UNFAMILIAR)
        if level > 0:
            return (Term("level", level),)
        return () if skill.trained_only else (Term("untrained", UNTRAINED),)

    def _named_by_bonuses(self) -> Iterator[SkillRef]:
        for key, bonuses in self._bonuses.items():
            specialties = [SkillRef(key, name) for name in self._catalogue.skills[key].specialties]
            for bonus in bonuses:
                if any(ref.key == key for ref in bonus.excepting):
                    # The bare name would promise the bonus to the exception too.
                    yield from filter(bonus.applies_to, specialties)
                else:
                    yield from (ref for ref in bonus.skills if ref.key == key)


def _skill_bonuses(held: Holdings) -> Iterator[Bonus]:
    for source, effect in held.effects(effects.SkillBonus):
        yield Bonus(source.bonus_from(effect), effect.skills, effect.excepting)
    for entry in held.talents:
        group = held.book.catalogue.talents[entry.key]
        yield Bonus(Term(group.name, group.bonus), (*group.skills, *picked_skills(entry)))

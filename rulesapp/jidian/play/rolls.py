"""Every attribute and skill that a character can roll, ready for the dice."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.catalogue.specs import Skill
from rulesapp.jidian.play.challenges import (
    STANDARD_ATTRIBUTE_DIFFICULTY,
    STANDARD_SKILL_DIFFICULTY,
)
from rulesapp.jidian.play.modifiers import Modifiers, OfferedModifier, Task
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import SkillRef, SkillTag
from rulesapp.text.names import fold_name

# This stands for any specialty that neither the book nor the character has named.
ANY_OTHER = "any other"


@dataclass(frozen=True, slots=True)
class Roll:
    name: str
    # This is None if it cannot be rolled, and `why_not` then says why.
    total: Total | None
    difficulty: int
    offers: tuple[OfferedModifier, ...] = ()
    why_not: str = ""
    level: int = 0

    @property
    def training(self) -> str:
        """Return a skill's level in words, or what stands in for a level."""
        if self.level:
            return f"level {self.level}"
        if self.total is None:
            return "can't be rolled"
        labels = {term.label for term in self.total.terms}
        return "unfamiliar" if "unfamiliar" in labels else "untrained"


class Rolls:
    def __init__(self, sheet: Sheet, wounds: tuple[Term, ...] = ()) -> None:
        self.sheet = sheet
        self._wounds = wounds
        self._modifiers = Modifiers(sheet)

    def attribute(self, name: str, *, tags: tuple[SkillTag, ...] = ()) -> Roll:
        total = Total.of(self.sheet.held.attribute_term(name), *self._wounds)
        offers = self._modifiers.offers_for(Task(name, tags=tags))
        return Roll(name, total, STANDARD_ATTRIBUTE_DIFFICULTY, offers)

    def skill(self, ref: SkillRef, using: str = "") -> Roll:
        """`using` picks among the attributes of a skill that has several."""
        line = self.sheet.rolls.line(ref)
        name = f"{line.name}, with {using}" if using else line.name
        attribute = using or line.attribute
        base = self.sheet.held.attribute_term(attribute)
        if line.total is None or base.value <= 0:
            why_not = line.why_not or f"{line.name} can't be rolled with {attribute} 0."
            return Roll(name, None, STANDARD_SKILL_DIFFICULTY, why_not=why_not, level=line.level)
        total = Total.of(base, *line.total.terms[1:], *self._wounds)
        tags = self.sheet.book.catalogue.skills[ref.key].tags
        offers = self._modifiers.offers_for(Task(attribute, ref, line.level, tags))
        return Roll(name, total, STANDARD_SKILL_DIFFICULTY, offers, level=line.level)

    def every_skill(self) -> Iterator[tuple[Skill, Roll]]:
        for skill in self.sheet.book.catalogue.skills.values():
            choices = skill.attributes if len(skill.attributes) > 1 else ("",)
            for ref in ways_to_use(self.sheet, skill):
                yield from ((skill, self.skill(ref, using)) for using in choices)


def ways_to_use(sheet: Sheet, skill: Skill) -> list[SkillRef]:
    """List the book's specialties, the character's own and one for the rest, or the bare skill."""
    if skill.specialty == "none":
        return [SkillRef(skill.key)]
    own = (line.ref.specialty for line in sheet.skills if line.ref.key == skill.key)
    names = {fold_name(name): name for name in (*skill.specialties, *own) if name}
    rest = "" if skill.specialty == "optional" else ANY_OTHER
    names.setdefault(fold_name(rest), rest)
    return [SkillRef(skill.key, name) for name in names.values()]

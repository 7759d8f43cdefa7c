"""A character's resistance to social skills."""

from collections.abc import Iterator

from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.specs import Skill
from rulesapp.jidian.play.modifiers import Task
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import SkillRef


def willpower(sheet: Sheet) -> Total:
    return Total.of(sheet.held.attribute_term("Resolve"))


def resistance_to(sheet: Sheet, against: Skill) -> Total:
    """Return the difficulty of using that skill on this character."""
    totals = [willpower(sheet), *_resisting_totals(sheet, against)]
    best = max(totals, key=lambda total: total.value)
    task = Task(against.attributes[0], SkillRef(against.key), tags=against.tags)
    bonuses = (
        held.bonus_from(modifier)
        for held, modifier in sheet.held.effects(effects.Modifier)
        if modifier.rolls == "resistance" and task.is_named_by(modifier)
    )
    return Total.of(*best.terms, *bonuses)


def resistances_by_skill(sheet: Sheet) -> dict[str, Total]:
    """Return the resistance to each skill by name, where it differs from plain Resolve."""
    skills = sheet.book.catalogue.skills
    resisted = {key for skill in skills.values() for key in skill.play.resists}
    social = (s for s in skills.values() if "social" in s.tags or s.key in resisted)
    found = {skill.name: resistance_to(sheet, skill) for skill in social}
    return {name: total for name, total in found.items() if total != willpower(sheet)}


def _resisting_totals(sheet: Sheet, against: Skill) -> Iterator[Total]:
    for line in sheet.skills:
        skill = sheet.book.catalogue.skills[line.ref.key]
        in_kind = skill.key == against.key and "social" in skill.tags
        if line.level and line.total and (in_kind or against.key in skill.play.resists):
            attribute = sheet.held.attribute_term(line.attribute)
            yield Total.of(attribute, Term(line.name, line.total.value - attribute.value))

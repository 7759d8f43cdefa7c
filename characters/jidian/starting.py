"""Where a Ji Dian character can start."""

from dataclasses import replace

from characters.jidian.archetypes import archetypes
from characters.lifecycle.starting import BLANK, StartingPoint
from rulesapp.engine.builds import Build
from rulesapp.jidian.catalogue.withdrawn import withdrawn_in
from rulesapp.jidian.purchases import creation
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet, evaluate

BEST_SKILLS_SHOWN = 3


def starting_points(book: Rulebook) -> list[StartingPoint]:
    ready_made = (_adapted_to_rules(book, archetype) for archetype in archetypes().values())
    return [*ready_made, StartingPoint(BLANK, "A blank sheet", "", creation.blank_build())]


def _adapted_to_rules(book: Rulebook, archetype: StartingPoint) -> StartingPoint:
    """Leave out what the campaign has withdrawn. The draft lists any other conflict."""
    build = Build(tuple(e for e in archetype.build.creation if not withdrawn_in(book, e)))
    sheet, summary = evaluate(book, build), archetype.summary
    if sheet.problems:
        summary += " Under this campaign's rules you will have to change it a little."
    return replace(archetype, summary=summary, build=build, best_skills=_best_skills(sheet))


def _best_skills(sheet: Sheet) -> tuple[str, ...]:
    skills = sheet.book.catalogue.skills
    lines = (line for line in sheet.skills if not skills[line.ref.key].free)
    totals = [(line.total.value, line.name) for line in lines if line.total and line.level]
    best = sorted(totals, key=lambda pair: -pair[0])[:BEST_SKILLS_SHOWN]
    return tuple(f"{name} {total}" for total, name in best)

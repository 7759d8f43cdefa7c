"""Where a Ji Dian character can start."""

from characters.jidian.archetypes import Archetype, archetypes
from characters.lifecycle.starting import BLANK, Start
from rulesapp.engine.builds import Build
from rulesapp.jidian.catalogue.withdrawn import withdrawn_in
from rulesapp.jidian.purchases import creation
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import evaluate

BEST_SKILLS_SHOWN = 3


def starting_points(book: Rulebook) -> list[Start]:
    ready_made = (_adapted_to_rules(book, archetype) for archetype in archetypes().values())
    cp = book.rules.starting_cp
    summary = f"Average in everything, with the rest of your {cp} CP to spend as you please."
    return [*ready_made, Start(BLANK, "A blank sheet", summary, creation.blank_build())]


def _adapted_to_rules(book: Rulebook, archetype: Archetype) -> Start:
    """Without what the campaign has withdrawn. Any other conflict is the draft's to list."""
    build = Build(tuple(e for e in archetype.build.creation if not withdrawn_in(book, e)))
    summary = archetype.summary
    if evaluate(book, build).problems:
        summary += " Under this campaign's rules you will have to change it a little."
    best = _best_skills(book, build)
    return Start(archetype.key, archetype.name, summary, build, archetype.concept, best)


def _best_skills(book: Rulebook, build: Build) -> tuple[str, ...]:
    skills = book.catalogue.skills
    lines = (s for s in evaluate(book, build).skills if not skills[s.ref.key].free)
    totals = [(line.total.value, line.name) for line in lines if line.total and line.level]
    best = sorted(totals, key=lambda pair: -pair[0])[:BEST_SKILLS_SHOWN]
    return tuple(f"{name} {total}" for total, name in best)

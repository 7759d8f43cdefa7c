"""Characters of 30 choices, each with something left to spend."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from characters.jidian.archetypes import archetypes
from rulesapp.engine.builds import Build, Entry
from rulesapp.jidian.purchases import creation
from rulesapp.jidian.rulebook import GAME as JIDIAN
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.experience import award_xp
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.jidian.terms import Kind
from rulesapp.percentile.purchases import creation as percentile_creation
from rulesapp.percentile.purchases import experience
from rulesapp.percentile.replay.replaying import typed_draft
from rulesapp.percentile.rulebook import GAME as PERCENTILE
from rulesapp.percentile.rulebook import Rulebook as PercentileRulebook
from rulesapp.percentile.sheet.sheet import Sheet as PercentileSheet
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef

__all__ = ["BUILDS", "JIDIAN", "PERCENTILE", "plain_skills"]

CHOICES = 30
CP_TO_SPEND = 6
XP_TO_SPEND = 20


def plain_skills(book: Rulebook) -> list[str]:
    skills = book.catalogue.skills.values()
    return [skill.key for skill in skills if skill.specialty == "none" and not skill.requires]


def _jidian(book: Rulebook, random: Random, finished: bool) -> Build:
    build = _jidian_draft(book, random)
    if not finished:
        return creation.as_draft(book, build)
    return award_xp(
        book.rules, creation.finish_creation(evaluate(book, build)), XP_TO_SPEND, reason="Games"
    )


def _jidian_draft(book: Rulebook, random: Random) -> Build:
    """A ready-made character, with its skills spread over more choices."""
    while True:
        start = random.choice(list(archetypes().values())).build.creation
        entries = [
            replace(e, level=random.randint(1, e.level)) if e.kind == Kind.SKILL else e
            for e in start
        ]
        others = sorted(set(plain_skills(book)) - {entry.key for entry in entries})
        entries += [Entry(Kind.SKILL, key) for key in random.sample(others, CHOICES - len(start))]
        sheet = evaluate(book, Build(tuple(entries)))
        if sheet.cp.left >= CP_TO_SPEND and sheet.legal:
            return sheet.build


def _percentile(book: PercentileRulebook, random: Random, finished: bool) -> Build:
    """Five attributes, a language, and three raises in each of eight skills."""
    rolled = [
        s for s in book.catalogue.skills.values() if s.specifics == "none" and not s.knowledge
    ]
    refs = [SkillRef(skill.key) for skill in random.sample(rolled, 8)]
    build = typed_draft(book, dict.fromkeys(ATTRIBUTES, 11), ["English"], dict.fromkeys(refs, 3))
    assert len(build.creation) == CHOICES
    if not finished:
        return build
    build = percentile_creation.finish_creation(PercentileSheet(book, build))
    build = experience.award_bonus_xp(PercentileSheet(book, build), XP_TO_SPEND)
    for ref in refs[:2]:
        build = experience.allot_bonus_xp(PercentileSheet(book, build), ref, XP_TO_SPEND // 2)
    return build


BUILDS: dict[str, Callable[[Any, Random, bool], Build]] = {JIDIAN: _jidian, PERCENTILE: _percentile}

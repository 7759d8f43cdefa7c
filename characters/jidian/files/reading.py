"""Judging what a Ji Dian file holds."""

from dataclasses import replace

from characters.files.checked import CharacterFile
from characters.files.steps import is_finished
from characters.jidian.files import history, shape
from characters.jidian.files.choices import choices
from characters.jidian.files.effort import checked_effort
from characters.jidian.files.naming import Names
from characters.jidian.files.play import read_play
from rulesapp.jidian.catalogue import Catalogue
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.replay import over_the_cap, replay
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import Sheet, evaluate


def judge(document: shape.Document, catalogue: Catalogue) -> CharacterFile[Sheet]:
    names = Names(Rulebook(catalogue, document.house_rules), rules_changed=document.rules_changed)
    creation, steps = choices(names, document), history.steps(names, document.history)
    effort = checked_effort(names.book, creation, steps)
    replayed = replay(
        names.book,
        creation,
        steps,
        created_under=_created_under(document),
        rules_changed=document.rules_changed,
    )
    wishes = history.wishes(names, document.wishes, replayed.sheet.held)
    sheet = evaluate(names.book, replace(replayed.sheet.build, wishes=wishes))
    return CharacterFile(
        story=document.story,
        sheet=sheet,
        creation_problems=replayed.creation_problems,
        history_problems=replayed.history_problems,
        play=read_play(names, document),
        made={
            s.entry.id: w.made for s, w in zip(steps, document.history, strict=True) if s.entry.id
        },
        effort=effort,
        remarks=list(over_the_cap(sheet)),
    )


def _created_under(document: shape.Document) -> HouseRules | None:
    ends = any(isinstance(step, shape.EndCreation) for step in document.history)
    finished = is_finished(
        document.finished,
        has_history=bool(document.history),
        tells_of_the_end=bool(ends or document.created_under),
    )
    return (document.created_under or document.house_rules) if finished else None

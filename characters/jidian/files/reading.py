"""Judging what a Ji Dian file holds."""

from dataclasses import replace

from characters.files.carried import is_carried_over
from characters.files.checked import CharacterFile
from characters.files.history import is_finished
from characters.jidian.files import history, shape
from characters.jidian.files.choices import read_choices
from characters.jidian.files.effort import checked_share_of_work
from characters.jidian.files.naming import Names
from characters.jidian.files.play import read_play
from rulesapp.jidian.carried.taking import with_languages_marked
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.replay.recheck import xp_cap_problems
from rulesapp.jidian.replay.replaying import Replay
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet, evaluate


def judge_document(document: shape.Document, catalogue: Catalogue) -> CharacterFile[Sheet]:
    names = Names(Rulebook(catalogue, document.house_rules), rules_changed=document.rules_changed)
    reader = history.History(names)
    creation, steps = read_choices(names, document), reader.read(document.history)
    if is_carried_over(document.history):
        creation = with_languages_marked(names.book, creation)
    share_of_work = checked_share_of_work(names.book, creation, steps)
    finished = is_finished(document.finished, document.history, document.created_under)
    replayed = Replay(
        names.book,
        creation,
        steps,
        created_under=(document.created_under or document.house_rules) if finished else None,
        rules_changed=document.rules_changed,
    ).run()
    wishes = history.read_wishes(names, document.wishes, replayed.sheet.held)
    sheet = evaluate(names.book, replace(replayed.sheet.build, wishes=wishes))
    return CharacterFile(
        story=document.story,
        sheet=sheet,
        creation_problems=replayed.creation_problems,
        history_problems=replayed.history_problems,
        play=read_play(names, document),
        makers=reader.makers_of(replayed.step_ids),
        share_of_work=share_of_work,
        file_warnings=xp_cap_problems(sheet),
    )

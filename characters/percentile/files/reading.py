"""Judging what a percentile file holds."""

from characters.files import limits
from characters.files.checked import CharacterFile, Play
from characters.files.history import is_finished
from characters.percentile.files import shape
from characters.percentile.files.choices import Choices
from characters.percentile.files.history import History
from rulesapp.engine.days import Day
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.replay.replaying import Replay
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet, evaluate


def judge_document(document: shape.Document, catalogue: Catalogue) -> CharacterFile[Sheet]:
    finished = is_finished(document.finished, document.history, document.created_under)
    # A file doesn't say when a skill was withdrawn, so a finished character's use of it stands.
    first_catalogue = _with_nothing_withdrawn(catalogue) if finished else catalogue
    first_book = Rulebook(first_catalogue, document.created_under or document.house_rules)
    choices, reader = Choices(first_book, document, finished=finished), History(catalogue)
    replayed = Replay(
        evaluate(first_book, choices.draft),
        reader.read(document.history),
        book=Rulebook(catalogue, document.house_rules),
        finished=finished,
    ).run()
    return CharacterFile(
        story=document.story,
        sheet=replayed.sheet,
        creation_problems=choices.problems + replayed.creation_problems,
        history_problems=replayed.history_problems,
        play=Play(day=Day(document.day, document.calendar) if document.day else None),
        makers=reader.makers_of(replayed.step_ids),
        share_of_work=len(document.history) / limits.LINES,
    )


def _with_nothing_withdrawn(catalogue: Catalogue) -> Catalogue:
    if not any(entry.withdrawn for entry in catalogue.entries):
        return catalogue
    return Catalogue(entry.model_copy(update={"withdrawn": False}) for entry in catalogue.entries)

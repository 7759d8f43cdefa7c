"""Judging what a percentile file holds."""

from collections.abc import Sequence
from dataclasses import replace

from characters.files import limits
from characters.files.checked import CharacterFile, Play
from characters.files.shape import Stamped
from characters.files.steps import is_finished
from characters.percentile.files import shape
from characters.percentile.files.choices import Choices
from characters.percentile.files.history import History
from rulesapp.days import Day
from rulesapp.percentile.catalogue import Catalogue
from rulesapp.percentile.creation import closed
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import Sheet, evaluate
from rulesapp.percentile.terms import Kind
from rulesapp.problems import Problem

# The site has more codes for a refusal than a file has. Any other comes to "prerequisite".
CODES = {
    "xp-overspent": "xp-overspent",
    "level-range": "level-range",
    "roll-missing": "level-range",
}


def judge(document: shape.Document, catalogue: Catalogue) -> CharacterFile[Sheet]:
    written = document.history
    ends = [index for index, step in enumerate(written) if isinstance(step, shape.EndCreation)]
    finished = is_finished(
        document.finished,
        has_history=bool(written),
        tells_of_the_end=bool(ends or document.created_under),
    )
    # A file doesn't say when a skill was withdrawn, so a finished character's use of it stands.
    then = _with_nothing_withdrawn(catalogue) if finished else catalogue
    first_book = Rulebook(then, document.created_under or document.house_rules)
    choices, history = Choices(first_book, document, finished=finished), History(catalogue, written)
    end = len(written) if not finished else ends[0] if ends else _after_the_pool(written)

    build = history.take(evaluate(first_book, choices.draft), range(end))
    draft = evaluate(first_book, build)
    if finished:
        build = closed(draft)
        carried = build.history[len(draft.build.history) :]
        carried_with_remarks = history.stamped(end, carried) if ends else carried
        build = replace(build, history=draft.build.history).then(*carried_with_remarks)
        start = evaluate(Rulebook(then, document.house_rules), build)
        build = history.take(start, range(end + bool(ends), len(written)))
        # Nor does it say which exceptions held when creation ended.
        waivers = (entry for entry in build.history if entry.kind == Kind.WAIVER and entry.level)
        draft = evaluate(first_book, draft.build.then(*waivers))
    return CharacterFile(
        story=document.story,
        sheet=evaluate(Rulebook(catalogue, document.house_rules), build),
        creation_problems=choices.problems + draft.problems,
        history_problems=[
            Problem(CODES.get(p.code, "prerequisite"), p.message) for p in history.problems
        ],
        play=Play(day=Day(document.day, document.calendar) if document.day else None),
        made=history.made,
        effort=len(written) / limits.LINES,
    )


def _with_nothing_withdrawn(catalogue: Catalogue) -> Catalogue:
    if not any(entry.withdrawn for entry in catalogue.entries):
        return catalogue
    return Catalogue(entry.model_copy(update={"withdrawn": False}) for entry in catalogue.entries)


def _after_the_pool(written: Sequence[Stamped]) -> int:
    pools = (n for n, step in enumerate(written, 1) if isinstance(step, shape.OpeningPool))
    return max(pools, default=0)

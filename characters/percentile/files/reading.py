"""Judging what a percentile file holds."""

from collections.abc import Sequence
from dataclasses import replace

from characters.files.checked import CharacterFile
from characters.files.shape import Stamped
from characters.files.steps import is_finished, remarked
from characters.percentile.files import shape
from characters.percentile.files.choices import Choices
from characters.percentile.files.history import History
from rulesapp.percentile.catalogue import Catalogue
from rulesapp.percentile.replay import ended, taken
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import Sheet, evaluate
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
    first_book = Rulebook(catalogue, document.created_under or document.house_rules)
    choices = Choices(first_book, document, finished=finished)
    steps = History(catalogue, written).steps
    end = len(steps) if not finished else ends[0] if ends else _after_the_pool(written)

    drafted = taken(evaluate(first_book, choices.draft), steps[:end])
    sheet, refused = drafted.sheet, drafted.problems
    if finished:
        build, done = ended(sheet), len(sheet.build.history)
        carried = (remarked(e, written[end]) if ends else e for e in build.history[done:])
        build = replace(build, history=(*build.history[:done], *carried))
        book = Rulebook(catalogue, document.house_rules)
        played = taken(evaluate(book, build), steps[end + bool(ends) :])
        sheet, refused = played.sheet, refused + played.problems
    return CharacterFile(
        story=document.story,
        sheet=sheet,
        creation_problems=choices.problems + drafted.sheet.problems,
        history_problems=[Problem(CODES.get(p.code, "prerequisite"), p.message) for p in refused],
    )


def _after_the_pool(written: Sequence[Stamped]) -> int:
    pools = (n for n, step in enumerate(written, 1) if isinstance(step, shape.OpeningPool))
    return max(pools, default=0)

"""What a file's character becomes when it is imported, and what it leaves behind."""

from dataclasses import replace

from characters.files import CharacterFile
from characters.files.games import format_of
from rulesapp.engine import undoing
from rulesapp.engine.builds import Build, Status
from rulesapp.games import engine_of
from rulesapp.text.phrasing import count_in_words


def as_imported(checked: CharacterFile) -> tuple[Build, list[str]]:
    """The build outside any campaign, and a sentence for each way that it differs from the file."""
    book, build = checked.sheet.book, checked.sheet.build
    engine, refused = engine_of(book.game), len(checked.history_problems)
    changes: list[str] = []
    moved: list[str] = []
    if checked.creation_problems:
        build, moved = format_of(book.game).with_possible_levels(checked.sheet)
        if build.finished:
            return engine.creation.as_draft(book, build), _lost_as_a_draft(build, refused) + moved
        changes.append(
            "It comes in as a draft, which can be finished once its problems are put right."
        )
    if refused:
        steps = count_in_words(refused, "step")
        changes.append(f"{steps} of its history can't be taken and will be left out.")
    for request in build.requests:
        asked_for = engine.wording.describe_request(book, request)
        changes.append(f"The request for {asked_for} is withdrawn, and its XP freed.")
    # Outside a campaign there are no staff for anything to wait for.
    creation = (replace(e, status=Status.APPROVED) if e.waits else e for e in build.creation)
    return replace(undoing.withdraw_requests(build), creation=tuple(creation)), changes + moved


def _lost_as_a_draft(build: Build, refused_steps: int) -> list[str]:
    lost = ["It breaks a rule of creation, so it comes in as a draft for you to put right."]
    if steps := len(build.history) + refused_steps:
        lost.append(
            f"Its whole history is left out: {count_in_words(steps, 'step')}, with all it earned "
            "and what that bought. To keep the history, mend the file and import that instead."
        )
    if build.wishes:
        lost.append("Its wish list is left out.")
    return lost

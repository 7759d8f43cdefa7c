"""What a file's character becomes when it is imported, and what it leaves behind."""

from collections.abc import Iterator
from dataclasses import replace

from characters.files.checked import CharacterFile
from characters.files.games import format_of
from rulesapp.engine import undoing
from rulesapp.engine.builds import Build, Status
from rulesapp.games import engine_of
from rulesapp.text.phrasing import count_in_words


def for_import(checked: CharacterFile) -> Build:
    """The character as it starts outside any campaign, where nothing waits for anybody.

    One that was not legally created comes as a draft to put right, without its history.
    """
    book = checked.sheet.book
    build = checked.sheet.build
    if checked.creation_problems:
        build = format_of(book.game).within_reach(checked.sheet)
    if _starts_again(checked):
        return engine_of(book.game).creation.as_draft(book, build)
    build = undoing.withdraw_requests(build)
    creation = (replace(e, status=Status.APPROVED) if e.waits else e for e in build.creation)
    return replace(build, creation=tuple(creation))


def left_out(checked: CharacterFile) -> Iterator[str]:
    """Each way in which `for_import` differs from the file, in a sentence."""
    book, build = checked.sheet.book, checked.sheet.build
    refused = len(checked.history_problems)
    if _starts_again(checked):
        yield "It breaks a rule of creation, so it comes in as a draft for you to put right."
        if steps := len(build.history) + refused:
            yield (
                f"Its whole history is left out: {count_in_words(steps, 'step')}, "
                "with all it earned and "
                "what that bought. To keep the history, mend the file and import that instead."
            )
        if build.wishes:
            yield "Its wish list is left out."
    else:
        if checked.creation_problems:
            yield "It comes in as a draft, which can be finished once its problems are put right."
        if refused:
            yield (
                f"{count_in_words(refused, 'step')} of its history "
                "can't be taken and will be left out."
            )
        for request in build.requests:
            wanted = engine_of(book.game).wording.describe_request(book, request)
            yield f"The request for {wanted} is withdrawn, and its XP freed."
    if checked.creation_problems:
        yield from format_of(book.game).impossible_levels(checked.sheet)


def _starts_again(checked: CharacterFile) -> bool:
    return checked.sheet.build.finished and bool(checked.creation_problems)

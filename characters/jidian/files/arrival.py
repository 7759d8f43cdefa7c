"""What a file's character becomes when it is imported, and what it leaves behind."""

from collections.abc import Iterator
from dataclasses import replace

from characters.jidian.files.reading import CharacterFile
from rulesapp import undoing
from rulesapp.builds import Build, Entry, Status
from rulesapp.jidian.creation import as_draft
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.legality import highest_level
from rulesapp.jidian.recorded import with_every_skill_level
from rulesapp.jidian.wording import wanted


def for_import(checked: CharacterFile) -> Build:
    """The character as it starts outside any campaign, where nothing waits for anybody.

    One that was not legally created comes as a draft to put right, without its history.
    """
    build = checked.sheet.build
    possible = _possible_levels(checked)
    moved = (replace(e, level=possible[e]) if e in possible else e for e in build.creation)
    build = replace(build, creation=tuple(entry for entry in moved if entry.level))
    if _starts_again(checked):
        return as_draft(checked.sheet.book, build)
    for request in build.requests:
        build = undoing.withdraw(build, request)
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
                f"Its whole history is left out: {_counted(steps, 'step')}, with all its XP and "
                "what that bought. To keep the history, mend the file and import that instead."
            )
        if build.wishes:
            yield "Its wish list is left out."
    else:
        if checked.creation_problems:
            yield "It comes in as a draft, which can be finished once its problems are put right."
        if refused:
            yield f"{_counted(refused, 'step')} of its history can't be taken and will be left out."
        for request in build.requests:
            yield f"The request for {wanted(book, request)} is withdrawn, and its XP freed."
    for entry, level in _possible_levels(checked).items():
        fate = f"comes in at {level}" if level else "is left out"
        yield f"{book.name(entry)} can't be at level {entry.level}, so it {fate}."


def unusual_rules(rules: HouseRules) -> Iterator[tuple[str, str, str]]:
    """The name of each house rule that isn't the usual one, with both values."""
    for name, field in HouseRules.model_fields.items():
        if (value := getattr(rules, name)) != field.default:
            yield str(field.title), _numbers(value), _numbers(field.default)


def _starts_again(checked: CharacterFile) -> bool:
    return checked.sheet.build.finished and bool(checked.creation_problems)


def _possible_levels(checked: CharacterFile) -> dict[Entry, int]:
    """For each choice at a level that no house rules allow, which no control could then mend."""
    book = with_every_skill_level(checked.sheet.book)
    creation = checked.sheet.build.creation
    nearest = {entry: max(0, min(entry.level, highest_level(book, entry))) for entry in creation}
    return {entry: level for entry, level in nearest.items() if level != entry.level or not level}


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _numbers(value: int | tuple[int, ...]) -> str:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)

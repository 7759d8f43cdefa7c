"""Choices at a level that no house rules allow, which no control could mend after an import."""

from collections.abc import Iterator
from dataclasses import replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.jidian.replay.recorded import with_every_skill_level
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.sheet.sheet import Sheet


def within_reach(sheet: Sheet) -> Build:
    possible = _possible_levels(sheet)
    moved = (replace(e, level=possible[e]) if e in possible else e for e in sheet.build.creation)
    return replace(sheet.build, creation=tuple(entry for entry in moved if entry.level))


def impossible_levels(sheet: Sheet) -> Iterator[str]:
    for entry, level in _possible_levels(sheet).items():
        fate = f"comes in at {level}" if level else "is left out"
        yield f"{sheet.book.name(entry)} can't be at level {entry.level}, so it {fate}."


def _possible_levels(sheet: Sheet) -> dict[Entry, int]:
    book, creation = with_every_skill_level(sheet.book), sheet.build.creation
    nearest = {entry: max(0, min(entry.level, highest_level(book, entry))) for entry in creation}
    return {entry: level for entry, level in nearest.items() if level != entry.level or not level}

"""Writing a character file that reads back to the same character."""

import json
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from typing import Any
from uuid import UUID

from characters.files import limits
from characters.files.checked import Maker, Makers, Play
from characters.files.games import Values, format_of
from characters.files.shape import FORMAT
from characters.story import Story
from rulesapp.engine.builds import Entry, Source
from rulesapp.engine.protocol import Sheet
from rulesapp.homebrew.needed import needed_homebrew


def write_character(
    story: Story,
    sheet: Sheet,
    makers: Makers | None = None,
    play: Play | None = None,
    portrait: bytes = b"",
    *,
    every_price: bool = False,
) -> str:
    """Give it the player's sheet: one with secrets would write them too."""
    play = play or Play()
    own = format_of(sheet.book.game)
    # The short form has to be read back to be sure of it, which takes longer than all the rest.
    keys = (own.longest_file_values if every_price else own.file_values)(sheet, makers or {}, play)
    return _file_text(story, sheet, play, keys, portrait)


def share_of_limits(
    story: Story, sheet: Sheet, makers: Makers, play: Play, portrait: bytes = b""
) -> float:
    """How much of what a file can hold this character takes. Past 1, it would not read back."""
    own, build = format_of(sheet.book.game), sheet.build
    text = _file_text(story, sheet, play, own.longest_file_values(sheet, makers, play), portrait)
    return max(
        len(text.encode()) / limits.BYTES,
        (len(build.creation) + len(build.history) + len(play.marks)) / limits.LINES,
        own.count_comparisons(sheet) / limits.COMPARISONS,
    )


def _file_text(story: Story, sheet: Sheet, play: Play, keys: Values, portrait: bytes) -> str:
    named = format_of(sheet.book.game).entries_named_in_play(play)
    # PostgreSQL keeps an object's keys in an order of its own, which no file should show.
    homebrew = json.dumps(needed_homebrew(sheet.book, sheet.build, named), sort_keys=True)
    document = {
        "format": FORMAT,
        "game": sheet.book.game,
        **without_blanks(**asdict(story)),
        **keys,
        **without_blanks(homebrew=json.loads(homebrew), portrait=b64encode(portrait).decode()),
    }
    lines = (f"  {_as_json(key)}: {_laid_out(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def labels_of(history: Iterable[Entry]) -> dict[UUID | None, str]:
    """The file's `id` for each entry that another reverses."""
    reversed_ids = (entry.reverses for entry in history if entry.reverses)
    return {target: str(number) for number, target in enumerate(reversed_ids, 1)}


def reversal_values(entry: Entry, labels: dict[UUID | None, str]) -> Values:
    return {"undo" if entry.source == Source.CHOSEN else "reverse": labels[entry.reverses]}


def waiver_values(entry: Entry) -> Values:
    return without_blanks(exception=entry.detail, ended=not entry.level or None)


def stamp_values(entry: Entry, makers: Makers) -> Values:
    name, day = makers.get(entry.id, Maker()) if entry.id else Maker()
    return without_blanks(reason=entry.reason, date=entry.dated, made_by=name, made_on=day)


def without_blanks(**values: Any) -> Values:
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=date.isoformat)


def _laid_out(value: object, indent: str = "  ") -> str:
    """A line for each skill, boon or step, as a person would type them."""
    if isinstance(value, list) and len(indent) <= 2 and isinstance(value[0], dict):
        opener, lines, closer = "[", [_as_json(each) for each in value], "]"
    elif isinstance(value, dict) and len(indent) <= 4:
        lines = [f"{_as_json(k)}: {_laid_out(v, indent + '  ')}" for k, v in value.items()]
        opener, closer = "{", "}"
    else:
        return _as_json(value)
    return f"{opener}\n" + ",\n".join(f"{indent}  {line}" for line in lines) + f"\n{indent}{closer}"

"""A checked character as a sheet for the terminal."""

import textwrap
from collections.abc import Iterable

from characters.files import own_rules
from characters.files.checked import CharacterFile
from characters.files.games import format_of
from rulesapp.engine.problems import Problem
from rulesapp.engine.waivers import in_force
from rulesapp.games import engine_of
from rulesapp.text.names import tidy
from rulesapp.text.phrasing import counted

WIDTH = 80
NAME_COLUMN = 44


def inert(text: str) -> str:
    """One line that can only be text."""
    return tidy(text.replace("\0", ""))


def plain_sheet(checked: CharacterFile) -> str:
    sheet, book, story = checked.sheet, checked.sheet.book, checked.story
    differences = engine_of(book.game).price_differences(sheet.build, book)
    sections = {
        "Problems": wrapped(map(_coded, checked.problems)),
        "Warnings": wrapped(map(_coded, checked.warnings)),
        **format_of(book.game).sections(sheet),
        "Exceptions": wrapped(entry.note for entry in in_force(sheet.build)),
        "House rules": wrapped(own_rules.unusual_rules(book.rules)),
        "Homebrew": wrapped(own_rules.homebrew(book.catalogue)),
        "Kept as recorded under other rules": wrapped(differences),
        "Background": wrapped(story.background.splitlines(), hanging=""),
        "Gear": wrapped(story.gear.splitlines()),
        "Notes": wrapped(story.notes.splitlines(), hanging=""),
    }
    lines = [inert(story.name), *textwrap.wrap(inert(story.concept), WIDTH), _verdict(checked)]
    for heading, body in sections.items():
        lines += ["", heading, *body] if body else []
    return "\n".join(lines)


def _verdict(checked: CharacterFile) -> str:
    count = len(checked.problems)
    verdict = f"Not legal: {counted(count, 'problem')}." if count else "Legal."
    return verdict if checked.sheet.build.finished else f"{verdict} Still a draft."


def _coded(problem: Problem) -> str:
    return f"{problem.message} [{problem.code}]"


def columns(rows: Iterable[tuple[object, ...]]) -> list[str]:
    return [
        (f"  {inert(str(name)):<{NAME_COLUMN}}" + "".join(f"{c:>7}" for c in cells)).rstrip()
        for name, *cells in rows
    ]


def wrapped(texts: Iterable[str], hanging: str = "  ") -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent="  ", subsequent_indent=f"  {hanging}")
    return [line for text in texts for line in wrapper.wrap(inert(text)) or [""]]

"""A checked character as a sheet for the terminal."""

import textwrap
from collections.abc import Iterable

from characters.files import own_rules
from characters.files.checked import CharacterFile
from characters.files.games import format_of
from rulesapp.engine.problems import Problem
from rulesapp.engine.waivers import in_force
from rulesapp.games import engine_of
from rulesapp.text.names import tidy_line
from rulesapp.text.phrasing import count_in_words

WIDTH = 80
NAME_COLUMN = 44


def safe_line(text: str) -> str:
    """One line that can only be text."""
    return tidy_line(text.replace("\0", ""))


def plain_sheet(checked: CharacterFile) -> str:
    sheet, book, story = checked.sheet, checked.sheet.book, checked.story
    differences = engine_of(book.game).recheck.price_differences(sheet.build, book)
    sections = {
        "Problems": wrapped_lines(map(_with_code, checked.problems)),
        "Warnings": wrapped_lines(map(_with_code, checked.warnings)),
        **format_of(book.game).sections(sheet),
        "Exceptions": wrapped_lines(entry.note for entry in in_force(sheet.build)),
        "House rules": wrapped_lines(own_rules.unusual_rules(book.rules)),
        "Homebrew": wrapped_lines(own_rules.homebrew_lines(book.catalogue)),
        "Kept as recorded under other rules": wrapped_lines(differences),
        "Background": wrapped_lines(story.background.splitlines(), hanging=""),
        "Gear": wrapped_lines(story.gear.splitlines()),
        "Notes": wrapped_lines(story.notes.splitlines(), hanging=""),
    }
    lines = [
        safe_line(story.name),
        *textwrap.wrap(safe_line(story.concept), WIDTH),
        _verdict_line(checked),
    ]
    for heading, body in sections.items():
        lines += ["", heading, *body] if body else []
    return "\n".join(lines)


def _verdict_line(checked: CharacterFile) -> str:
    count = len(checked.problems)
    verdict = f"Not legal: {count_in_words(count, 'problem')}." if count else "Legal."
    return verdict if checked.sheet.build.finished else f"{verdict} Still a draft."


def _with_code(problem: Problem) -> str:
    return f"{problem.message} [{problem.code}]"


def aligned_columns(rows: Iterable[tuple[object, ...]]) -> list[str]:
    return [
        (f"  {safe_line(str(name)):<{NAME_COLUMN}}" + "".join(f"{c:>7}" for c in cells)).rstrip()
        for name, *cells in rows
    ]


def wrapped_lines(texts: Iterable[str], hanging: str = "  ") -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent="  ", subsequent_indent=f"  {hanging}")
    return [line for text in texts for line in wrapper.wrap(safe_line(text)) or [""]]

"""A checked character as data for scripts, and as a sheet for the terminal."""

import textwrap
from collections.abc import Iterable

from characters.files.checked import CharacterFile
from characters.files.games import Values, format_of
from rulesapp.engine.problems import Problem
from rulesapp.engine.waivers import waivers_in_force
from rulesapp.games import engine_of
from rulesapp.text.names import tidy_line
from rulesapp.text.phrasing import count_in_words

WIDTH = 80
NAME_COLUMN = 44


def safe_line(text: str) -> str:
    """The text on one line, without anything that a terminal would obey."""
    return tidy_line(text.replace("\0", ""))


def json_report(checked: CharacterFile) -> Values:
    return {
        "name": checked.story.name,
        "legal": checked.legal,
        "problems": [{"code": each.code, "message": each.message} for each in checked.problems],
        "warnings": [{"code": each.code, "message": each.message} for each in checked.warnings],
        **format_of(checked.sheet.book.game).sheet_values(checked.sheet),
    }


def plain_sheet(checked: CharacterFile) -> str:
    sheet, book, story = checked.sheet, checked.sheet.book, checked.story
    differences = engine_of(book.game).recheck.price_differences(sheet.build, book)
    sections = {
        "Problems": wrapped_lines(map(_problem_line, checked.problems)),
        "Warnings": wrapped_lines(map(_problem_line, checked.warnings)),
        **format_of(book.game).text_sections(sheet),
        "Exceptions": wrapped_lines(entry.note for entry in waivers_in_force(sheet.build)),
        "House rules": wrapped_lines(checked.unusual_rules),
        "Homebrew": wrapped_lines(checked.homebrew_lines),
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


def _problem_line(problem: Problem) -> str:
    return f"{problem.message} [{problem.code}]"


def aligned_columns(rows: Iterable[tuple[object, ...]]) -> list[str]:
    return [
        (f"  {safe_line(str(name)):<{NAME_COLUMN}}" + "".join(f"{c:>7}" for c in cells)).rstrip()
        for name, *cells in rows
    ]


def wrapped_lines(texts: Iterable[str], hanging: str = "  ") -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent="  ", subsequent_indent=f"  {hanging}")
    return [line for text in texts for line in wrapper.wrap(safe_line(text)) or [""]]

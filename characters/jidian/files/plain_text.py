"""A checked character as a sheet for the terminal."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from characters.jidian.files.reading import CharacterFile
from characters.jidian.files.report import STATS, XP
from rulesapp.builds import Entry
from rulesapp.jidian.holdings import HeldTrait
from rulesapp.jidian.replay import price_differences
from rulesapp.jidian.sheet import Sheet
from rulesapp.jidian.wording import title
from rulesapp.names import listed
from rulesapp.problems import Problem

WIDTH = 80
NAME_COLUMN = 44
# What a terminal would obey, and what would turn the rest of a line around.
CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """One line that can only be text."""
    return " ".join(CONTROLS.sub("", text).split())


def plain_sheet(checked: CharacterFile) -> str:
    sheet, story = checked.sheet, checked.story
    sections = {
        "Problems": _wrapped(map(_coded, checked.problems)),
        "Warnings": _wrapped(map(_coded, checked.warnings)),
        "Points": _wrapped(_points(sheet)),
        "Attributes": _columns(sheet.attributes.items()),
        "Stats": _columns(_stats(sheet)),
        "Skills": _skills(sheet),
        "Boons": _wrapped(_trait(sheet, held) for held in sheet.boons),
        "Hitches": _wrapped(_trait(sheet, held) for held in sheet.hitches),
        "Talent groups": _wrapped(_noted(title(sheet.book, e), e) for e in sheet.talents),
        "Prices paid under other rules": _wrapped(price_differences(sheet, sheet.book)),
        "Background": _wrapped(story.background.splitlines(), hanging=""),
        "Gear": _wrapped(story.gear.splitlines()),
        "Notes": _wrapped(story.notes.splitlines(), hanging=""),
    }
    lines = [inert(story.name), *textwrap.wrap(inert(story.concept), WIDTH), _verdict(checked)]
    for heading, body in sections.items():
        lines += ["", heading, *body] if body else []
    return "\n".join(lines)


def _verdict(checked: CharacterFile) -> str:
    count = len(checked.problems)
    verdict = f"Not legal: {count} problem{'s' * (count > 1)}." if count else "Legal."
    return verdict if checked.sheet.build.finished else f"{verdict} Still a draft."


def _coded(problem: Problem) -> str:
    return f"{problem.message} [{problem.code}]"


def _points(sheet: Sheet) -> Iterator[str]:
    cp, xp = sheet.cp, sheet.xp
    yield (
        f"CP: {cp.starting} to start (house rule), {cp.from_hitches} from hitches "
        f"({cp.hitch_tally}), {cp.spent} spent, {cp.left} left"
    )
    yield "XP: " + ", ".join(f"{getattr(xp, name)} {name}" for name in XP)


def _stats(sheet: Sheet) -> Iterator[tuple[str, int]]:
    for name, label in STATS.items():
        remark = " (house rule)" if name == "max_subdual" else ""
        yield label + remark, getattr(sheet.stats, name).value


def _skills(sheet: Sheet) -> list[str]:
    rows = [
        (
            line.name,
            line.level,
            f"{line.bonus:+}" if line.bonus else "",
            line.total.value if line.total else "-",
        )
        for line in sheet.skills
    ]
    return _columns([("", "Level", "Bonus", "Total"), *rows]) if rows else []


def _trait(sheet: Sheet, held: HeldTrait) -> str:
    text = title(sheet.book, replace(held.entry, level=held.level))
    if held.included_by:
        text += f", with a level from {listed(held.included_by)}"
    return _noted(text, held.entry)


def _noted(text: str, entry: Entry) -> str:
    return f"{text}: {entry.note}" if entry.note else text


def _columns(rows: Iterable[tuple[object, ...]]) -> list[str]:
    return [
        f"  {inert(str(name)):<{NAME_COLUMN}}" + "".join(f"{cell:>7}" for cell in cells)
        for name, *cells in rows
    ]


def _wrapped(texts: Iterable[str], hanging: str = "  ") -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent="  ", subsequent_indent=f"  {hanging}")
    return [line for text in texts for line in wrapper.wrap(inert(text)) or [""]]

"""A Ji Dian sheet for the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from characters.files.plain_text import aligned_columns, wrapped_lines
from characters.jidian.files.report import STATS, XP
from rulesapp.engine.builds import Entry
from rulesapp.jidian.sheet.holdings import HeldTrait
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.wording import entry_title
from rulesapp.text.names import list_in_words


def text_sections(sheet: Sheet) -> dict[str, list[str]]:
    return {
        "Points": wrapped_lines(_point_lines(sheet)),
        "Attributes": aligned_columns(sheet.attributes.items()),
        "Stats": aligned_columns(_stat_rows(sheet)),
        "Skills": _skill_lines(sheet),
        "Boons": wrapped_lines(_trait_line(sheet, held) for held in sheet.boons),
        "Hitches": wrapped_lines(_trait_line(sheet, held) for held in sheet.hitches),
        "Talent groups": wrapped_lines(
            _with_note(entry_title(sheet.book, e), e) for e in sheet.talents
        ),
    }


def _point_lines(sheet: Sheet) -> Iterator[str]:
    cp, xp = sheet.cp, sheet.xp
    yield (
        f"CP: {cp.starting} to start (house rule), {cp.from_hitches} from hitches "
        f"({cp.hitch_tally}), {cp.spent} spent, {cp.left} left"
    )
    yield "XP: " + ", ".join(f"{getattr(xp, name)} {name}" for name in XP)


def _stat_rows(sheet: Sheet) -> Iterator[tuple[str, int]]:
    for name, label in STATS.items():
        remark = " (house rule)" if name == "max_subdual" else ""
        yield label + remark, getattr(sheet.stats, name).value


def _skill_lines(sheet: Sheet) -> list[str]:
    rows = [
        (
            line.name,
            line.level,
            f"{line.bonus:+}" if line.bonus else "",
            line.total.value if line.total else "-",
        )
        for line in sheet.skills
    ]
    return aligned_columns([("", "Level", "Bonus", "Total"), *rows]) if rows else []


def _trait_line(sheet: Sheet, held: HeldTrait) -> str:
    text = entry_title(sheet.book, replace(held.entry, level=held.level))
    if held.included_by:
        text += f", with a level from {list_in_words(held.included_by)}"
    return _with_note(text, held.entry)


def _with_note(text: str, entry: Entry) -> str:
    return f"{text}: {entry.note}" if entry.note else text

"""A Ji Dian sheet for the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from characters.files.plain_text import columns, wrapped
from characters.jidian.files.report import STATS, XP
from rulesapp.engine.builds import Entry
from rulesapp.jidian.sheet.holdings import HeldTrait
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.wording import title
from rulesapp.text.names import listed


def sections(sheet: Sheet) -> dict[str, list[str]]:
    return {
        "Points": wrapped(_points(sheet)),
        "Attributes": columns(sheet.attributes.items()),
        "Stats": columns(_stats(sheet)),
        "Skills": _skills(sheet),
        "Boons": wrapped(_trait(sheet, held) for held in sheet.boons),
        "Hitches": wrapped(_trait(sheet, held) for held in sheet.hitches),
        "Talent groups": wrapped(_noted(title(sheet.book, e), e) for e in sheet.talents),
    }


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
    return columns([("", "Level", "Bonus", "Total"), *rows]) if rows else []


def _trait(sheet: Sheet, held: HeldTrait) -> str:
    text = title(sheet.book, replace(held.entry, level=held.level))
    if held.included_by:
        text += f", with a level from {listed(held.included_by)}"
    return _noted(text, held.entry)


def _noted(text: str, entry: Entry) -> str:
    return f"{text}: {entry.note}" if entry.note else text

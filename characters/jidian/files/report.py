"""A Ji Dian sheet as data for scripts, and as lines for the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from characters.files.games import Values
from characters.files.report import aligned_columns, wrapped_lines
from characters.files.writing import without_blanks
from rulesapp.engine.builds import Entry
from rulesapp.jidian.sheet.holdings import HeldTrait
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.wording import entry_title
from rulesapp.text.names import list_in_words

CP = ("starting", "from_hitches", "spent", "left")
XP = ("awarded", "forfeited", "spent", "unspent")
STATS = {
    "initiative": "Initiative",
    "max_hits": "Maximum Hits",
    "max_subdual": "Maximum Subdual",
    "dodge": "Dodge",
    "block": "Block",
    "parry": "Parry",
    "hero_points": "Hero Points",
    "starting_wealth": "Starting wealth",
    "monthly_income": "Monthly income",
}


def sheet_values(sheet: Sheet) -> Values:
    return {
        "cp": {name: getattr(sheet.cp, name) for name in CP}
        | without_blanks(carried_over=sheet.cp.carried_over or None),
        "xp": {name: getattr(sheet.xp, name) for name in XP}
        | without_blanks(refunded=sheet.xp.refunded or None),
        "attributes": sheet.attributes,
        "stats": {name: getattr(sheet.stats, name).value for name in STATS},
        "skills": {
            line.name: {
                "level": line.level,
                "bonus": line.bonus,
                "total": line.total.value if line.total else None,
            }
            for line in sheet.skills
        },
    }


def text_sections(sheet: Sheet) -> dict[str, list[str]]:
    talents = (_with_note(entry_title(sheet.book, entry), entry) for entry in sheet.talents)
    return {
        "Points": wrapped_lines(_point_lines(sheet)),
        "Attributes": aligned_columns(sheet.attributes.items()),
        "Stats": aligned_columns(_stat_rows(sheet)),
        "Skills": _skill_lines(sheet),
        "Boons": wrapped_lines(_trait_line(sheet, held) for held in sheet.boons),
        "Hitches": wrapped_lines(_trait_line(sheet, held) for held in sheet.hitches),
        "Talent groups": wrapped_lines(talents),
    }


def _point_lines(sheet: Sheet) -> Iterator[str]:
    cp, xp = sheet.cp, sheet.xp
    if cp.is_carried_over:
        yield f"CP: carried over as it stood, worth {cp.spent}"
    else:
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

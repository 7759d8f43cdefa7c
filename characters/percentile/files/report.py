"""A percentile sheet as data for scripts, and as lines for the terminal."""

from collections.abc import Iterator

from characters.files.games import Values
from characters.files.plain_text import columns, wrapped
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine


def numbers(sheet: Sheet) -> Values:
    account = sheet.initial
    opening = {"opening": account.opening} if account.opening else {}
    return {
        "xp": {"initial": account.given, **opening, "spent": account.spent, "left": account.left},
        "bonus_xp": sheet.bonus_xp,
        "attributes": sheet.attributes,
        "native_languages": sheet.native_languages,
        "skills": {line.name: _skill(line) for line in sheet.skills},
    }


def _skill(line: SkillLine) -> Values:
    total = {"total": line.total.value} if line.is_weapon else {}
    return {"value": line.value.value, "xp": line.xp.total, **total}


def sections(sheet: Sheet) -> dict[str, list[str]]:
    rolled = [line for line in sheet.skills if not line.skill.knowledge]
    known = [line for line in sheet.skills if line.skill.knowledge]
    return {
        "Points": wrapped(_points(sheet)),
        "Attributes": columns(sheet.attributes.items()),
        "Skills": columns([("", "Value", "Total", "xp"), *map(_rolled, rolled)]),
        "Knowledge": columns([("", "Level", "", "xp"), *map(_known, known)]),
    }


def _points(sheet: Sheet) -> Iterator[str]:
    account = sheet.initial
    opening = f", {account.opening} in an opening pool" if account.opening else ""
    yield (
        f"Initial xp: {account.given} (house rule){opening}, "
        f"{account.spent} spent, {account.left} left"
    )
    yield f"Bonus xp: {sheet.bonus_xp} not yet on a skill"


def _rolled(line: SkillLine) -> tuple[object, ...]:
    total = f"{line.total.value}%" if line.is_weapon else ""
    return line.name, line.shown, total, line.xp.total or ""


def _known(line: SkillLine) -> tuple[object, ...]:
    return line.name + " (native)" * line.native, line.value.value, "", line.xp.total or ""

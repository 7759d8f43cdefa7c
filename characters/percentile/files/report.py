"""A percentile sheet as data for scripts, and as lines for the terminal."""

from collections.abc import Iterator

from characters.files.games import Values
from characters.files.report import aligned_columns, wrapped_lines
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine


def sheet_values(sheet: Sheet) -> Values:
    account = sheet.initial
    opening = {"opening": account.opening} if account.opening else {}
    carried = {"carried_over": account.carried_over} if account.carried_over else {}
    return {
        "xp": {
            "initial": account.given,
            **opening,
            **carried,
            "spent": account.spent,
            "left": account.left,
        },
        "bonus_xp": sheet.bonus_xp,
        "attributes": sheet.attributes,
        "native_languages": sheet.native_languages,
        "skills": {line.name: _skill_values(line) for line in sheet.skills},
    }


def _skill_values(line: SkillLine) -> Values:
    total = {"total": line.total.value} if line.is_weapon else {}
    return {"value": line.value.value, "xp": line.xp.total, **total}


def text_sections(sheet: Sheet) -> dict[str, list[str]]:
    rolled = [line for line in sheet.skills if not line.skill.knowledge]
    known = [line for line in sheet.skills if line.skill.knowledge]
    return {
        "Points": wrapped_lines(_point_lines(sheet)),
        "Attributes": aligned_columns(sheet.attributes.items()),
        "Skills": aligned_columns([("", "Value", "Total", "xp"), *map(_rolled_skill_row, rolled)]),
        "Knowledge": aligned_columns([("", "Level", "", "xp"), *map(_knowledge_row, known)]),
    }


def _point_lines(sheet: Sheet) -> Iterator[str]:
    account = sheet.initial
    opening = f", {account.opening} in an opening pool" if account.opening else ""
    if sheet.build.carried_over:
        yield f"Initial xp: carried over as it stood, worth about {account.spent}"
    else:
        yield (
            f"Initial xp: {account.given} (house rule){opening}, "
            f"{account.spent} spent, {account.left} left"
        )
    yield f"Bonus xp: {sheet.bonus_xp} not yet on a skill"


def _rolled_skill_row(line: SkillLine) -> tuple[object, ...]:
    total = f"{line.total.value}%" if line.is_weapon else ""
    return line.name, line.shown, total, line.xp.total or ""


def _knowledge_row(line: SkillLine) -> tuple[object, ...]:
    return line.name + " (native)" * line.native, line.value.value, "", line.xp.total or ""

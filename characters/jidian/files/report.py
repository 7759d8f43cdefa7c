"""A checked character as data, for scripts."""

from typing import Any

from characters.jidian.files.reading import CharacterFile
from rulesapp.problems import Problem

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


def report(checked: CharacterFile) -> dict[str, Any]:
    sheet = checked.sheet
    return {
        "name": checked.story.name,
        "legal": checked.legal,
        "problems": list(map(_problem, checked.problems)),
        "warnings": list(map(_problem, checked.warnings)),
        "cp": {name: getattr(sheet.cp, name) for name in CP},
        "xp": {name: getattr(sheet.xp, name) for name in XP},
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


def _problem(problem: Problem) -> dict[str, str]:
    return {"code": problem.code, "message": problem.message}

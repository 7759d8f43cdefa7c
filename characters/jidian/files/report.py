"""A Ji Dian sheet as data, for scripts."""

from characters.files.games import Values
from characters.files.writing import without_blanks
from rulesapp.jidian.sheet.sheet import Sheet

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
        "cp": {name: getattr(sheet.cp, name) for name in CP},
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

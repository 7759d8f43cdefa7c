"""Made-up veterans in each shape that groups keep, with the mess that real files have."""

import io
from dataclasses import dataclass
from random import Random

from openpyxl import Workbook

ATTRIBUTES = ["Might", "Agility", "Smarts", "Vigor", "Resolve"]
FIRST = ["Ansel", "Bao", "Cora", "Dex", "Edda", "Fen", "Gus", "Hana", "Ivo", "Jin", "Zoë", "Lark"]
LAST = ["Oakes", "O'Pell", "Quan", "Rook", "Sato-Lee", "Thorn", "Ulm", "Vane", "Wick", "Yarrow"]
PLAIN_SKILLS = ["Dodge", "Fast Talk", "First Aid", "Lock Picking", "Physician", "Staff", "Stealth"]
SPECIALTIES = ["Guns: Pistol", "Guns: Rifle", "Mechanic: Starship", "Languages: Russian"]
SPHERES = ["Influence: Medical", "Influence: Politics", "Influence: Underworld"]
SKILLS = [*PLAIN_SKILLS, *SPECIALTIES]
BOONS = {"Alertness": 3, "Combat Reflexes": 1, "Toughness": 2, "Voice": 1}
HITCHES = {"Curious": 2, "Gluttony": 1, "Honesty": 2, "One Eye": 3}
SECRET = "Programmed"
PLOT = "Sold out the crew"


@dataclass
class Veteran:
    name: str
    player: str
    attributes: dict
    skills: dict
    boons: dict
    spheres: dict
    hitches: list
    secrets: list
    earned: int
    unspent: int
    money: int
    ship: str

    @property
    def traits(self):
        return self.skills | self.boons | self.spheres | dict.fromkeys(self.hitches, 1)


def veterans(count):
    dice = Random(14)

    def some(names, most):
        return sorted(dice.sample(list(names), dice.randint(1, most)))

    return [
        Veteran(
            f"{FIRST[n % 12]} {LAST[n // 12 % 10]}{' Jr' * (n // 120)}",
            f"{FIRST[(n + 5) % 12]} Player{chr(97 + n % 26)}",
            {name: dice.randint(2, 4) for name in ATTRIBUTES},
            {name: dice.randint(1, 5) for name in some(SKILLS, 9)},
            {name: dice.randint(1, BOONS[name]) for name in some(BOONS, 3)},
            {name: dice.randint(1, 3) for name in some(SPHERES, 2)},
            some(HITCHES, 3),
            [SECRET] * (n % 4 == 0),
            dice.randint(30, 60),
            dice.randint(0, 20),
            dice.randint(100, 2500),
            dice.choice(["Marigold", "Long Odds"]),
        )
        for n in range(count)
    ]


def as_typed(name, level, n):
    """Each `n` writes a trait in another way."""
    skill, _, specialty = name.partition(": ")
    if specialty:
        name = [f"{skill} ({specialty})", name, f"{skill} - {specialty}"][n % 3]
    number = [level, f"x{level}", f"({level})", "●" * level, f"{level}.0"][n % 5]
    return f"{[name, name.lower(), name.upper()][n % 7 % 3]} {number}"


def listed(traits, n):
    items = (as_typed(name, level, n + at) for at, (name, level) in enumerate(traits.items()))
    return [", ", "; ", "\n"][n % 3].join(items)


def column_for_each_skill(cast):
    """It has a title, headings in two rows, ticks, an empty row, totals and a tab of notes."""
    upper = ["Character", "Player", "Attributes", *[None] * 4, "Skills", *[None] * 6]
    upper += ["Guns", None, None, None, "Influence", None, None, "Boons", *[None] * 3]
    upper += ["Hitches", *[None] * 3, "XP", None, None, "Credits", "Ship", "Staff only", None]
    lower = [None, None, "MGT", "AGI", "SMA", "VIG", "RES", *PLAIN_SKILLS, "Pistol", "Rifle"]
    lower += ["Mechanic (Starship)", "Language - Russian", "Medical", "Politics", "Underworld"]
    lower += [*BOONS, *HITCHES, "Earned", "Spent", "Left", None, None, "Hitches", "Notes"]
    rows = [
        [
            *(each.name, each.player, *each.attributes.values()),
            *(each.traits.get(name) for name in (*SKILLS, *SPHERES)),
            *(each.boons.get(name) if BOONS[name] > 1 else name in each.boons for name in BOONS),
            *(["x", "yes", "✓"][n % 3] if name in each.hitches else None for name in HITCHES),
            *(each.earned, each.earned - each.unspent, each.unspent, f"${each.money:,}"),
            *(each.ship, "".join(each.secrets), PLOT),
        ]
        for n, each in enumerate(cast)
    ]
    rows = [["Dock Four, season 3"], [], upper, lower, *rows[:2], [], *rows[2:]]
    return {
        "Read me": [["Ask before you edit this."]],
        "Cast": [*rows, ["Average", None, 2.9, 3.1]],
    }


def lists_in_cells(cast):
    """Its hitches have their points, and its secrets are on a tab of their own."""
    headings = ["#", "Player name", "PC", "Stats", "Skills", "Advantages", "Flaws", "Total XP"]
    rows = [
        [
            *(n + 1, each.player, each.name, listed(each.attributes, n), listed(each.skills, n)),
            listed(each.boons | each.spheres, n),
            ", ".join(f"{name} ({HITCHES[name]})" for name in each.hitches),
            *(each.earned, each.unspent, f"{each.money} cr", each.ship),
        ]
        for n, each in enumerate(cast)
    ]
    secrets = [[each.name, "".join(each.secrets), PLOT] for each in cast]
    return {
        "Roster": [[*headings, "XP", "Cash", "Ship"], *rows],
        "GM only": [["Character", "Hitches", "Notes"], *secrets],
    }


def numbered_pairs(cast):
    pairs = [heading for n in range(1, 10) for heading in (f"Skill {n}", f"Level {n}")]
    headings = ["Name", "Played by", *ATTRIBUTES, *pairs, "Boons", "Hitch 1", "Hitch 2", "Hitch 3"]
    rows = [
        [
            *(each.name, each.player, *each.attributes.values()),
            *[*(cell for pair in each.skills.items() for cell in pair), *[None] * 18][:18],
            *(listed(each.boons | each.spheres, n), *[*each.hitches, None, None][:3]),
            *(each.earned, each.earned - each.unspent, each.money, each.ship),
            *("".join(each.secrets), PLOT),
        ]
        for n, each in enumerate(cast)
    ]
    ending = ["XP earned", "XP spent", "Money", "Ship", "Secret hitches", "ST notes"]
    return {"Form responses": [headings + ending, *rows]}


def row_for_each_trait(cast):
    """A name is merged over its character's rows."""
    rows = [["Character", "Player", "Type", "Trait", "Specialty", "Level"]]
    for each in cast:
        kinds = {"Attribute": each.attributes, "Skill": each.skills}
        kinds |= {"Boon": each.boons | each.spheres, "Hitch": dict.fromkeys(each.hitches)}
        kinds["Secret hitch"] = dict.fromkeys(each.secrets)
        kinds["Other"] = {"XP earned": each.earned, "Unspent XP": each.unspent}
        kinds["Other"] |= {"Credits": each.money, "Ship": each.ship, "Staff notes": PLOT}
        own = [
            [None, None, kind, *name.partition(": ")[::2], level]
            for kind, traits in kinds.items()
            for name, level in traits.items()
        ]
        own[0][:2] = each.name, each.player
        rows += [*own, []]
    return {"Traits": rows}


def column_for_each_character(cast):
    def row(label, cell_of):
        return [label, *map(cell_of, cast)]

    def section(title, names):
        return [
            [],
            [title],
            *(row(n, lambda v, n=n: (v.attributes | v.traits).get(n)) for n in names),
        ]

    rows = [["Who is who"], row(None, lambda v: v.name), row("Player", lambda v: v.player)]
    rows += section("ATTRIBUTES", ATTRIBUTES) + section("SKILLS", SKILLS) + section("BOONS", BOONS)
    rows += [[], ["Influence"]]
    rows += [row(name.split()[1], lambda v, name=name: v.spheres.get(name)) for name in SPHERES]
    rows += [row("Hitches", lambda v: ", ".join(v.hitches)), row("Ship", lambda v: v.ship)]
    rows += [row("XP (total)", lambda v: v.earned), row("XP (left)", lambda v: v.unspent)]
    rows += [row("Money", lambda v: v.money), row("Secret hitches", lambda v: "".join(v.secrets))]
    return {"Sheet1": [*rows, row("Plot hooks", lambda v: PLOT)]}


def sheet_of(each):
    """Three blocks stand side by side, and the skills have their totals."""
    left = [["Attributes"], *map(list, each.attributes.items()), [], ["Defenses"], ["Dodge", 6]]
    left += [["Block", 4], [], ["XP earned", each.earned], ["XP unspent", each.unspent]]
    left += [["Credits", each.money]]
    middle = [["Skill", "Attribute", "Level", "Total"]]
    middle += [
        [name, "Smarts", each.skills.get(name), 3 + each.skills.get(name, 0)] for name in SKILLS
    ]
    right = [["Boons"], *map(list, (each.boons | each.spheres).items()), [], ["Hitches"]]
    right += [[name] for name in each.hitches]
    rows = [["CHARACTER SHEET"], ["Name:", each.name, None, "Player:", each.player]]
    rows += [["Ship:", each.ship], []]
    for n in range(15):
        blocks = [(left, 3), (middle, 5), (right, 2)]
        rows.append(
            [c for b, wide in blocks for c in [*(b[n] if n < len(b) else []), *[None] * 5][:wide]]
        )
    return [*rows, [], ["Staff only"], ["Secret hitches", "".join(each.secrets)], ["Notes", PLOT]]


def tab_for_each_character(cast):
    blank = Veteran("", "", dict.fromkeys(ATTRIBUTES, 1), {}, {}, {}, [], [], 0, 0, 0, "")
    tabs = {"How to": [["Copy the template."]], "TEMPLATE": sheet_of(blank)}
    return tabs | {f"{n} {each.name.split()[0]}": sheet_of(each) for n, each in enumerate(cast)}


def pasted_sheet(each, n=0):
    return "\n".join(
        [
            f"Name: {each.name}",
            f"Player: {each.player}",
            f"Ship: {each.ship}",
            "",
            "  ".join(f"{name} {level}" for name, level in each.attributes.items()),
            "",
            "SKILLS",
            *(f"- {as_typed(*pair, n + at)}" for at, pair in enumerate(each.skills.items())),
            "",
            f"Boons: {listed(each.boons | each.spheres, n)}",
            f"Hitches: {', '.join([*each.hitches, *(f'{s} (secret)' for s in each.secrets)])}",
            f"XP: {each.earned} earned, {each.unspent} unspent",
            f"Credits: ${each.money:,}",
            f"GM notes: {PLOT}",
        ]
    )


WORKBOOKS = [
    column_for_each_skill,
    lists_in_cells,
    numbered_pairs,
    row_for_each_trait,
    column_for_each_character,
    tab_for_each_character,
]


def workbook_bytes(tabs):
    book = Workbook(write_only=True)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()

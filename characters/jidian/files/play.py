"""What the play screen keeps: wounds, Hero Points, the purse, weapons and armor. None is judged."""

import re
from collections.abc import Iterator

from characters.files.checked import Mark, Play
from characters.files.games import Values
from characters.files.validation import Unreadable
from characters.files.writing import without_blanks
from characters.jidian.files import shape
from characters.jidian.files.naming import Names
from characters.limits import MOST_KIT
from rulesapp.engine.protocol import EntryKey
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.play.kit import ITEM, Armor, Weapon
from rulesapp.jidian.play.marks import MarkKind
from rulesapp.jidian.sheet.holdings import skill_ref
from rulesapp.jidian.terms import Kind, SkillRef

MONTH = re.compile(r"2[0-9]{3}-(0[1-9]|1[0-2])")
# A weapon gets this if the file names no skill, as when the rules had lost it.
NO_SKILL = SkillRef("unknown")


def read_play(names: Names, document: shape.Document) -> Play:
    if len(document.weapons) + len(document.armor) > MOST_KIT:
        message = f"Weapons and armor can't come to more than {MOST_KIT} things."
        raise Unreadable.at(("armor",), message)
    weapons = (_read_weapon(names, index, each) for index, each in enumerate(document.weapons))
    armor = (Armor(**each.model_dump()) for each in document.armor)
    marks = (_read_mark(index, each) for index, each in enumerate(document.marks))
    return Play(tuple(marks), tuple(item.model_dump(mode="json") for item in (*weapons, *armor)))


def _read_weapon(names: Names, index: int, written: shape.Weapon) -> Weapon:
    place, name = ("weapons", index, "skill"), written.skill
    skill = NO_SKILL if name is None else skill_ref(names.read_skill(place, name))
    return Weapon(**written.model_dump(exclude={"skill"}), skill=skill)


def _read_mark(index: int, written: shape.Mark) -> Mark:
    if written.kind == MarkKind.INCOME and not MONTH.fullmatch(written.note):
        message = "The note of an income is its month, such as “2025-03”."
        raise Unreadable.at(("marks", index, "note"), message)
    return Mark(written.kind, written.at, written.amount, written.note, written.who)


def skills_of_weapons(play: Play) -> Iterator[EntryKey]:
    kit = map(ITEM.validate_python, play.kit)
    return ((Kind.SKILL, item.skill.key) for item in kit if isinstance(item, Weapon))


def play_values(play: Play, catalogue: Catalogue) -> Values:
    weapons, armor = [], []
    for item in map(ITEM.validate_python, play.kit):
        values = item.model_dump(exclude={"kind", "skill"})
        if isinstance(item, Armor):
            armor.append(values)
        elif item.skill.key in catalogue.skills:
            weapons.append(values | {"skill": catalogue.skill_name(item.skill)})
        else:
            weapons.append(values)
    marks = [
        without_blanks(kind=m.kind, amount=m.amount, at=m.at.isoformat(), note=m.note, who=m.who)
        for m in play.marks
    ]
    return {"weapons": weapons, "armor": armor, "marks": marks}

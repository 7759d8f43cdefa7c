"""The attributes of a draft, which are typed or rolled."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.sheet.fragments import Fragment
from rulesapp.percentile.dice import ATTRIBUTE_DICE
from rulesapp.percentile.purchases import creation
from rulesapp.percentile.sheet.sheet import Sheet, out_of_range
from rulesapp.percentile.terms import ATTRIBUTES
from rulesapp.percentile.wording import dice_sum
from rulesapp.text.names import list_in_words

TEMPLATE = "characters/percentile/attributes.html"


@dataclass(frozen=True, slots=True)
class AttributeRow:
    name: str
    score: int
    # These are the skills whose base it sets.
    bases: str
    # One of these two is blank: the dice that are left to roll, and what was rolled.
    dice: str
    rolled: str
    # This is the score that its roll gives, if it has been typed over since.
    back_to: int | None
    problem: str


def attribute_parts(sheet: Sheet) -> Iterator[Fragment]:
    for name in ATTRIBUTES:
        yield Fragment(f"row-{name}", f"{TEMPLATE}#attribute", _attribute_row(sheet, name), "row")
    unrolled = len(ATTRIBUTES) - len(sheet.attribute_rolls)
    yield Fragment("row-roll-all", f"{TEMPLATE}#roll_all", (unrolled, str(ATTRIBUTE_DICE)))


def _attribute_row(sheet: Sheet, name: str) -> AttributeRow:
    score, rolled = sheet.attributes[name], sheet.attribute_rolls.get(name)
    skills = (skill for skill in sheet.book.catalogue.skills.values() if not skill.withdrawn)
    based = [s.name for s in skills if isinstance(s.base, tuple) and name in s.base]
    by_roll = creation.rolled_score(sheet, name, rolled) if rolled else score
    problem = out_of_range(sheet, name, score)
    return AttributeRow(
        name=name,
        score=score,
        bases=list_in_words(based) if based else "",
        dice=str(creation.attribute_dice(sheet, name) or ""),
        rolled=dice_sum(rolled) if rolled else "",
        back_to=None if by_roll == score else by_roll,
        problem=problem.message if problem else "",
    )

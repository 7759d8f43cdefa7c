"""Bonus xp, and moving xp from one pool to another."""

from collections.abc import Mapping
from datetime import date
from math import ceil

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.experience import check_award
from rulesapp.engine.problems import Problem, Refused
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet, check_in_play, check_in_use
from rulesapp.percentile.terms import Kind, Pool, SkillRef

MOST_AWARDED = 1000
GUIDE_FOR_ONE, GUIDE_FOR_ALL = 3, 6
WEAPON_XP_FOR_ONE = 2


def award_bonus_xp(
    sheet: Sheet, amount: int, *, reason: str = "", dated: date | None = None
) -> Build:
    """A draft can earn bonus xp too, to put on a skill once creation has ended."""
    check_award(amount)
    if amount > MOST_AWARDED:
        raise Refused("level-range", f"One award can give {MOST_AWARDED} xp at most.")
    entry = Entry(Kind.AWARD, pool=Pool.BONUS, paid=-amount, reason=reason, dated=dated)
    return sheet.build.then(entry)


def xp_earned(sheet: Sheet) -> int:
    """Return all that awards, use and training have given."""
    earning = (Kind.AWARD, Kind.CHECK, Kind.DAY_XP, Kind.TRAINING, Kind.HELD_XP)
    build = sheet.build
    here = sum(entry.credit for entry in build.creation + build.history if entry.kind in earning)
    return build.xp_spent_elsewhere + here


def award_warnings(session: Mapping[str, int]) -> list[Problem]:
    """Hold each name's bonus xp for one session to the book's guide lines, which only warn."""
    messages = [
        f"{name} gets {amount} bonus xp this session. The book suggests {GUIDE_FOR_ONE} at most."
        for name, amount in session.items()
        if amount > GUIDE_FOR_ONE
    ]
    if (total := sum(session.values())) > GUIDE_FOR_ALL:
        messages.append(
            f"That makes {total} bonus xp this session. "
            f"The book suggests {GUIDE_FOR_ALL} at most for the whole table."
        )
    return [Problem("bonus-guide", message) for message in messages]


def allot_bonus_xp(sheet: Sheet, ref: SkillRef, amount: int) -> Build:
    _check_can_move(sheet, amount)
    ref = sheet.line(ref).ref
    check_in_use(sheet, ref)
    if amount > sheet.bonus_xp:
        message = f"That takes {amount} bonus xp, and you have {sheet.bonus_xp}."
        raise Refused("xp-overspent", message)
    return sheet.build.then(
        Entry(Kind.ALLOT, ref.key, ref.detail, pool=Pool.BONUS, paid=amount),
        Purse(bonus=amount).gained_by(Entry(Kind.ALLOTTED, ref.key, ref.detail)),
    )


def convertible_xp(sheet: Sheet, ref: SkillRef) -> int:
    """Return how much xp for its group this weapon's xp would make."""
    line = sheet.line(ref)
    return line.xp.total // WEAPON_XP_FOR_ONE if line.is_weapon else 0


def convert_to_group(sheet: Sheet, weapon: SkillRef, amount: int = 1) -> Build:
    """Make this much xp for the weapon's group, out of twice as much of the weapon's."""
    _check_can_move(sheet, amount)
    line, price = sheet.line(weapon), amount * WEAPON_XP_FOR_ONE
    if not line.is_weapon:
        message = "Only a specific weapon's xp converts, and only to its group."
        raise Refused("prerequisite", message)
    if price > line.xp.total:
        message = f"That takes {price} xp, and {line.name} has {line.xp.total}."
        raise Refused("xp-overspent", message)
    spent = line.xp.payment(price)
    # A pair with any training xp in it makes training xp, so converting never escapes the limit.
    training, bonus = ceil(spent.training / WEAPON_XP_FOR_ONE), spent.bonus // WEAPON_XP_FOR_ONE
    made = Purse(training, amount - training - bonus, bonus)
    return sheet.build.then(
        spent.spent_on(Entry(Kind.CONVERT, line.ref.key, line.ref.detail)),
        made.gained_by(Entry(Kind.CONVERTED, line.ref.key)),
    )


def _check_can_move(sheet: Sheet, amount: int) -> None:
    check_in_play(sheet)
    if amount < 1:
        raise Refused("level-range", "Move at least 1 xp.")

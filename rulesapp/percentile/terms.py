"""The game's fixed vocabulary."""

from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import Literal, get_args

from rulesapp.engine import experience, refunds, waivers
from rulesapp.engine.builds import Entry
from rulesapp.text.names import fold_name

Attribute = Literal["INT", "PCN", "PER", "AGL", "STR"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

TOP_PERCENT = 100
TOP_LEVEL = 5
LONGEST_POOL = 80


class Kind(StrEnum):
    ATTRIBUTE = "attribute"
    NATIVE = "native"
    RAISE = "raise"
    # A value that was carried over lies this far below the skill's base, or past its top.
    OFFSET = "offset"
    # A skill held this much xp of its own when it was carried over.
    HELD_XP = "held-xp"
    CHECK = "check"
    TRAINING = "training"
    AWARD = experience.AWARD
    CARRY = experience.CARRY
    REFUND = refunds.REFUND
    WAIVER = waivers.WAIVER
    # An entry has one pool, so a move is two in a row: out of one pool, then into the other.
    ALLOT = "allot"
    ALLOTTED = "allotted"
    CONVERT = "convert"
    CONVERTED = "converted"
    # A later success earned the day's xp, since the check that had earned it was reversed.
    DAY_XP = "day-xp"
    # The character changed calendars, and a day of the new one went on from a day of the old.
    SAME_DAY = "same-day"
    # This lists the days on which a skill earned its xp on the sheet that this rebuild replaced.
    DAYS_USED = "days-used"


class Pool(StrEnum):
    """Besides these, each skill has a pool of its own: `SkillRef.pool`."""

    INITIAL = "initial"
    BONUS = "bonus"
    OPENING = experience.OPENING


class Difficulty(StrEnum):
    VERY_EASY = "very-easy"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    VERY_HARD = "very-hard"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


class Outcome(StrEnum):
    PERFECT = "perfect"
    SPECIAL = "special"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"

    @property
    def succeeds(self) -> bool:
        return self not in (Outcome.FAILURE, Outcome.FUMBLE)


class Regime(StrEnum):
    ALONE = "alone"
    CLASS = "class"
    COACH = "coach"

    @property
    def label(self) -> str:
        return {"alone": "alone", "class": "in a class", "coach": "with a fine coach"}[self]

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty({"alone": "hard", "class": "normal", "coach": "easy"}[self])


@dataclass(frozen=True, slots=True)
class SkillRef:
    """It names a skill, or one weapon or language under it. Spellings compare as equal."""

    key: str
    detail: str = field(default="", compare=False)
    folded: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "folded", fold_name(self.detail))

    @classmethod
    def of(cls, entry: Entry) -> "SkillRef":
        return cls(entry.key, entry.detail)

    @property
    def group(self) -> "SkillRef":
        return SkillRef(self.key)

    @property
    def pool(self) -> str:
        name = f"skill:{self.key}:{self.folded}".removesuffix(":")
        return name if len(name) <= LONGEST_POOL else f"skill:{sha256(name.encode()).hexdigest()}"


def divide_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)

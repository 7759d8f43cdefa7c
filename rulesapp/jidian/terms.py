"""The game's fixed vocabulary."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator, PlainSerializer

from rulesapp.engine import experience, refunds, waivers
from rulesapp.text.names import fold_name

Attribute = Literal["Might", "Agility", "Smarts", "Vigor", "Resolve"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

Defense = Literal["dodge", "block", "parry", "close_combat"]
Stat = Literal["initiative", "max_hits", "max_subdual", "defenses", "hero_points", "soak"]
SkillTag = Literal["social", "observation", "melee", "unarmed", "ranged"]


class SkillRef(NamedTuple):
    """It names a skill by key, or one specialty of it, and is written "guns" or "guns: Pistol"."""

    key: str
    specialty: str = ""

    @classmethod
    def parse(cls, text: str) -> "SkillRef":
        key, _, specialty = text.partition(":")
        return cls(key.strip(), specialty.strip())

    def is_among(self, refs: Iterable["SkillRef"]) -> bool:
        """A skill that is listed with no specialty covers all its specialties."""
        specialties = (ref.specialty for ref in refs if ref.key == self.key)
        return any(not name or fold_name(name) == fold_name(self.specialty) for name in specialties)

    def __str__(self) -> str:
        return f"{self.key}: {self.specialty}" if self.specialty else self.key


def _parse_if_text(value: Any) -> Any:
    return SkillRef.parse(value) if isinstance(value, str) else value


WrittenRef = Annotated[
    SkillRef, BeforeValidator(_parse_if_text), PlainSerializer(str, return_type=str)
]


class Kind(StrEnum):
    """A kind says what an entry in a character's list is about."""

    ATTRIBUTE = "attribute"
    SKILL = "skill"
    BOON = "boon"
    HITCH = "hitch"
    TALENT = "talent"
    # This keeps hitches beyond the cap, for the story's sake.
    EXTRA_HITCHES = "extra_hitches"
    AWARD = experience.AWARD
    CARRY = experience.CARRY
    REFUND = refunds.REFUND
    WAIVER = waivers.WAIVER


class Pool(StrEnum):
    CP = "cp"
    XP = "xp"
    OPENING = experience.OPENING

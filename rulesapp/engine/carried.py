"""A character that is carried over as it stands, with no record of how it got there."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulesapp.engine.problems import Problem


@dataclass(frozen=True, slots=True)
class CarriedTrait:
    """A skill, boon, hitch or talent group, by its kind and key in the campaign's catalogue."""

    kind: str
    key: str
    # This is a specialty, a sphere, a weapon, a language or the like.
    detail: str = ""
    # A skill of the percentile game has its own value here, without its group's.
    level: int = 1
    # A talent group's picks are written "surgery" or "guns: Pistol".
    picks: tuple[str, ...] = ()
    note: str = ""


@dataclass(frozen=True, slots=True)
class CarriedSheet:
    """The parts of a carried character that rules read."""

    attributes: Mapping[str, int]
    traits: tuple[CarriedTrait, ...] = ()
    unspent_xp: int = 0
    # This is all that the character is said to have earned, spent or not.
    earned_xp: int | None = None
    # Only Ji Dian Station has these. The player sees no trace of them.
    secret_hitches: tuple[CarriedTrait, ...] = ()
    # Only the percentile game has these.
    native_languages: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Audit:
    """What staff may want to look into. None of it refuses anything."""

    broken_rules: tuple[Problem, ...]
    # The cheapest way to this sheet spends this much after a legal creation.
    least_xp: int
    unspent_xp: int
    earned_xp: int | None

    @property
    def unexplained_xp(self) -> int:
        """Return how far the sheet and its unspent XP go beyond what it is said to have earned."""
        if self.earned_xp is None:
            return 0
        return max(0, self.least_xp + self.unspent_xp - self.earned_xp)

"""A character that is carried over as it stands, with no record of how it got there."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulesapp.engine.builds import Build, CarriedOver, Entry
from rulesapp.engine.experience import AWARD
from rulesapp.engine.problems import Problem

CARRIED_OVER_IN_WORDS = "Carried over as it stood"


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
    # A skill of the percentile game holds this much xp of its own.
    xp: int = 0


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

    @property
    def held_xp(self) -> int:
        return self.unspent_xp + sum(trait.xp for trait in self.traits)

    def spent_xp(self, *, at_least: int) -> int:
        return max(at_least, (self.earned_xp or 0) - self.held_xp)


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

    def xp_in_words(self, unit: str) -> str:
        cost = f"at least {self.least_xp}" if self.least_xp else "no"
        words = f"Costs {cost} {unit} beyond creation"
        words += f", with {self.unspent_xp} unspent." if self.unspent_xp else "."
        if self.earned_xp is None:
            return words
        short = f", which is {self.unexplained_xp} too few" if self.unexplained_xp else ""
        return f"{words} The file says {self.earned_xp} earned{short}."


@dataclass(frozen=True, slots=True)
class Taken:
    build: Build
    audit: Audit
    hidden: tuple[Entry, ...] = ()


def carried_over_entry(pool: str, unspent_xp: int, spent_xp: int) -> Entry:
    """Return the first line of the history. No cap applies, since this XP was held already."""
    return Entry(AWARD, pool=pool, paid=-unspent_xp, result=CarriedOver(spent_xp))


def is_carried_over_entry(entry: Entry) -> bool:
    return isinstance(entry.result, CarriedOver) and not entry.reverses


def listed_twice_problem(name: str) -> Problem:
    return Problem("duplicate", f"{name} is listed twice. The higher level is kept.")


def shortfall_problems(build: Build, least_xp: int, unit: str) -> list[Problem]:
    """Say so if other rules make a carried sheet cost more than it is taken to have spent."""
    message = (
        f"As it was carried over, the sheet costs at least {least_xp} {unit} beyond creation "
        f"under these rules, and {build.xp_spent_elsewhere} is accounted for."
    )
    return [Problem("xp-overspent", message)] if least_xp > build.xp_spent_elsewhere else []

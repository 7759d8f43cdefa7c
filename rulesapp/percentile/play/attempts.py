"""A check before it is rolled: its chance, its odds, and how to read its dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulesapp.engine.problems import Refused
from rulesapp.engine.totals import Term, Total
from rulesapp.percentile.dice import D100, Dice
from rulesapp.percentile.play.chances import Chance
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.terms import Difficulty, Outcome, SkillRef

ALWAYS_SUCCEEDS = range(1, 6)
ALWAYS_FAILS = range(95, 101)
PERFECT_XP_DIE = Dice(1, 3)


def faces_in_words(rolls: range) -> str:
    """Write the range as percentile dice show it, with 00 for 100."""
    return f"{rolls[0] % 100:02}–{rolls[-1] % 100:02}"


def highest_success(chance: int) -> int:
    """Return the highest D100 that succeeds, which is also how many of its faces do."""
    return max(ALWAYS_SUCCEEDS[-1], min(chance, ALWAYS_FAILS[0] - 1))


@dataclass(frozen=True, slots=True)
class Attempt:
    # This is the skill that is checked. For upkeep it may be Armourer in place of the weapon.
    ref: SkillRef
    way: str
    # This is the unmodified skill, which a second roll is set against.
    skill: Total
    difficulty: Difficulty
    # Fighting in zero-G adds this further modifier.
    zero_g: Difficulty | None
    chance: int
    earns_xp: bool

    @property
    def odds(self) -> dict[Outcome, Fraction]:
        """The odds are exact, and add up to 1."""
        under = Fraction(max(0, min(self.skill.value, 100)), 100)
        low, high, hits = len(ALWAYS_SUCCEEDS), len(ALWAYS_FAILS), highest_success(self.chance)
        # At 100 or more nothing is over the skill, which leaves 00 after 00.
        fumbles = high * (1 - under) or Fraction(1, 100)
        in_a_hundred = {
            Outcome.PERFECT: low * under,
            Outcome.SPECIAL: low * (1 - under),
            Outcome.SUCCESS: Fraction(hits - low),
            Outcome.FAILURE: 100 - hits - fumbles,
            Outcome.FUMBLE: fumbles,
        }
        return {outcome: share / 100 for outcome, share in in_a_hundred.items()}

    @property
    def succeeds(self) -> int:
        """Return the percentage of checks that succeed in any way."""
        return highest_success(self.chance)

    def next_die(self, rolled: Sequence[int] = ()) -> Dice | None:
        """Return the die to roll next, or None if these settle it. An impossible die is refused."""
        for count, face in enumerate(rolled):
            if (die := self._die_after(rolled[:count])) is None:
                needs = "one die" if count == 1 else f"{count} dice"
                raise Refused("level-range", f"This check needs only {needs}.")
            die.total([face])
        return self._die_after(rolled)

    def roll_remaining_dice(
        self, roll: Callable[[Dice], Sequence[int]], after: Sequence[int] = ()
    ) -> list[int]:
        """Roll every die that the check turns out to need, going on from any that have fallen."""
        rolled = list(after)
        while die := self.next_die(rolled):
            rolled += roll(die)
        return rolled

    def outcome(self, rolled: Sequence[int]) -> Outcome:
        if die := self.next_die(rolled):
            raise Refused("roll-missing", f"Roll {'a further ' if rolled else ''}{die} first.")
        return self._outcome_of(*rolled[:2])

    def _die_after(self, rolled: Sequence[int]) -> Dice | None:
        match rolled:
            case []:
                return D100
            case [first] if first in ALWAYS_SUCCEEDS or first in ALWAYS_FAILS:
                return D100
            case [first, second] if (
                self.earns_xp and self._outcome_of(first, second) == Outcome.PERFECT
            ):
                return PERFECT_XP_DIE
        return None

    def _outcome_of(self, first: int, second: int = 0) -> Outcome:
        if first in ALWAYS_SUCCEEDS:
            return Outcome.PERFECT if second <= self.skill.value else Outcome.SPECIAL
        if first in ALWAYS_FAILS and (second > self.skill.value or first == second == D100.high):
            return Outcome.FUMBLE
        return Outcome.SUCCESS if first <= highest_success(self.chance) else Outcome.FAILURE


def prepare_attempt(
    sheet: Sheet,
    ref: SkillRef,
    difficulty: Difficulty = Difficulty.NORMAL,
    *,
    way: str | None = None,
    ease: int = 0,
    zero_g: bool = False,
) -> Attempt:
    """`way` is one of `sheet.chances(ref)`, by default the first."""
    chance = _chance_for(sheet, ref, way)
    if not 0 <= ease <= chance.most_ease:
        most = f"0 to {chance.most_ease}" if chance.most_ease else "no"
        raise Refused("level-range", f"An easy task adds {most} levels to this skill.")
    total = chance.total.plus_nonzero(Term("easy task", ease * chance.per_level))
    further = _zero_g_difficulty(sheet, ref) if zero_g and chance.is_combat else None
    value = sheet.book.modified(total.value, difficulty, *([further] if further else []))
    earns_xp = not sheet.book.skill(chance.ref).knowledge
    return Attempt(chance.ref, chance.way, total, difficulty, further, value, earns_xp)


def _chance_for(sheet: Sheet, ref: SkillRef, way: str | None) -> Chance:
    chances, name = sheet.chances(ref), sheet.line(ref).name
    if not chances:
        raise Refused("not-rolled", f"{name} is a knowledge skill, and is not rolled.")
    for chance in chances:
        if way in (None, chance.way):
            return chance
    raise Refused("not-rolled", f"{name} can't be checked that way.")


def _zero_g_difficulty(sheet: Sheet, ref: SkillRef) -> Difficulty | None:
    if (level := sheet.zero_g) is None:
        return None
    if not level.fights:
        raise Refused("prerequisite", f"At {level.name} the character can't fight in zero-G.")
    return (level.dodge if "dodge" in sheet.book.skill(ref).tags else None) or level.combat

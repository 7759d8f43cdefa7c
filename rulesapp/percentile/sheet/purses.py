"""A skill's own xp, told apart by where it came from."""

from dataclasses import dataclass, replace

from rulesapp.engine.builds import Entry
from rulesapp.percentile.result_types import XpResult
from rulesapp.percentile.terms import SkillRef


@dataclass(frozen=True, slots=True)
class Purse:
    training: int = 0
    experience: int = 0
    bonus: int = 0

    @classmethod
    def moved_by(cls, entry: Entry) -> "Purse":
        """Return what an entry adds to its skill's pool, which is negative for what it takes."""
        result, sign = XpResult.of(entry), -1 if entry.credit < 0 else 1
        training, bonus = sign * result.training, sign * result.bonus
        return cls(training, entry.credit - training - bonus, bonus)

    @property
    def total(self) -> int:
        return self.training + self.experience + self.bonus

    @property
    def overdrawn(self) -> bool:
        return min(self.training, self.experience, self.bonus) < 0

    def __add__(self, other: "Purse") -> "Purse":
        return Purse(
            self.training + other.training,
            self.experience + other.experience,
            self.bonus + other.bonus,
        )

    def payment(self, price: int, *, spare_training: bool = False) -> "Purse":
        """Take as much of the price as there is. Training xp has a limit, so it goes first."""
        training = 0 if spare_training else min(self.training, price)
        experience = min(self.experience, price - training)
        return Purse(training, experience, min(self.bonus, price - training - experience))

    def spent_on(self, entry: Entry) -> Entry:
        result = replace(XpResult.of(entry), training=self.training, bonus=self.bonus)
        return replace(entry, pool=SkillRef.of(entry).pool, paid=self.total, result=result)

    def gained_by(self, entry: Entry) -> Entry:
        return replace(self.spent_on(entry), paid=-self.total)

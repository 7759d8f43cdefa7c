"""The rules that one character is built under."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import ClassVar

from rulesapp.engine.totals import Term
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.terms import Difficulty, SkillRef, divide_half_up

GAME = "percentile"


def average_of(names: Sequence[str], attributes: Mapping[str, int]) -> Term:
    if len(names) == 1:
        return Term(names[0], attributes[names[0]])
    average = divide_half_up(sum(attributes[name] for name in names), len(names))
    scores = " and ".join(f"{name} {attributes[name]}" for name in names)
    return Term("average", average, f"{average} (the average of {scores})")


@dataclass(frozen=True, eq=False)
class Rulebook:
    game: ClassVar[str] = GAME

    catalogue: Catalogue
    rules: HouseRules = field(default_factory=HouseRules)
    # In a campaign staff approve the character. No single choice of this game waits for them.
    reviewed: bool = False

    def skill(self, ref: SkillRef) -> Skill:
        return self.catalogue.skills[ref.key]

    def is_weapon(self, ref: SkillRef) -> bool:
        return bool(ref.detail) and self.skill(ref).is_group

    def base(self, ref: SkillRef, attributes: Mapping[str, int], *, native: bool) -> Term:
        skill = self.skill(ref)
        if native:
            return Term("native", skill.native_base)
        if self.is_weapon(ref) and not self.rules.weapon_base_counts:
            return Term("base", 0)
        if isinstance(skill.base, int):
            return Term("base", skill.base)
        base = average_of(skill.base, attributes)
        return base if base.value <= skill.top else Term("highest base", skill.top)

    def cost(self, ref: SkillRef) -> int:
        return max(1, self.skill(ref).cost - self.is_weapon(ref))

    def price(self, ref: SkillRef, value: int) -> int:
        """Return the price of one raise from this value. At the top there is none to pay for."""
        skill = self.skill(ref)
        if value >= skill.top:
            return 0
        return self.cost(ref) * (
            self.catalogue.knowledge_multiplier(value) if skill.knowledge else 1
        )

    def expected(self, ref: SkillRef, value: int) -> int:
        """Return what one raise from this value gains without dice."""
        skill = self.skill(ref)
        if value >= skill.top:
            return 0
        gain = 1 if skill.knowledge else self.catalogue.increment(value).expected
        return min(gain, skill.top - value)

    def modified(self, value: int, *difficulties: Difficulty) -> int:
        """Several modifiers multiply, and the result is rounded once."""
        percents = [self.rules.percent(each) for each in difficulties]
        return divide_half_up(value * prod(percents), 100 ** len(percents))

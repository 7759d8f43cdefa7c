"""The percentages that a skill can be checked against, before any difficulty."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesapp.engine.totals import Term, Total
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import SkillRef

PLAIN, IN_A_SUIT, UPKEEP = "", "suit", "upkeep"
WAY_LABELS = {PLAIN: "", IN_A_SUIT: "in a combat suit", UPKEEP: "stripping or cleaning"}


def way_label(way: str) -> str:
    """Any way that has no label is an attribute, which a knowledge level multiplies."""
    return WAY_LABELS.get(way, f"with {way}")


@dataclass(frozen=True, slots=True)
class Chance:
    way: str
    total: Total
    # This skill is checked, and gets the xp unless it is a knowledge skill.
    ref: SkillRef
    is_combat: bool = False
    # The GM may add up to `most_ease` levels for an easy task, each worth `per_level`.
    most_ease: int = 0
    per_level: int = 0

    @property
    def label(self) -> str:
        return way_label(self.way)


def chances_of(
    line: SkillLine, attributes: dict[str, int], *, suit: SkillLine | None, upkeep: SkillLine | None
) -> Iterator[Chance]:
    """`suit` and `upkeep` are given only where they bear on the skill."""
    if not line.skill.knowledge:
        yield Chance(PLAIN, line.total, line.ref, is_combat="combat" in line.skill.tags)
    if suit:
        yield Chance(IN_A_SUIT, _total_in_a_suit(line, suit), line.ref, is_combat=True)
    if upkeep:
        best = max(line, upkeep, key=lambda each: each.total.value)
        yield Chance(UPKEEP, Total.of(Term(best.name, best.total.value)), best.ref)
    for multiple in line.skill.multiples:
        name, level = multiple.attribute, line.value.value
        score = attributes[name]
        total = Total.of(Term(name, score * level, f"{name} {score} × level {level}"))
        yield Chance(name, total, line.ref, most_ease=multiple.most_ease, per_level=score)


def _total_in_a_suit(line: SkillLine, suit: SkillLine) -> Total:
    own = line.value.value if line.is_weapon else 0
    if suit.value.value >= line.total.value - own:
        return line.total
    working = f"half of {line.ref.detail} {own}{' (rounded down)' if own % 2 else ''}"
    half = [Term(line.ref.detail, own // 2, working)] if line.is_weapon else []
    return Total.of(Term(suit.name, suit.value.value), *half)

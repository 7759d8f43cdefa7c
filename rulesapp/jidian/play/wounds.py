"""Hits, Subdual, bleeding out and first aid."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from rulesapp.engine.totals import Term
from rulesapp.jidian.play.marks import Mark, MarkKind

PENALTY = 3
PENALTY_AT_HITS = 1
DYING_AT_HITS = 0
MINUTES_PER_VIGOR = 2
FATAL_TIMES_MAX_HITS = 2
FIRST_AID_PER_DAMAGE = 2


def first_aid_difficulty(damage: int, vigor: int) -> int:
    """The damage and the Vigor are the patient's. Each success restores a Hit."""
    return FIRST_AID_PER_DAMAGE * damage - vigor


@dataclass(frozen=True, slots=True)
class Body:
    """With no damage it is whole, even where Might or Vigor 0 leaves a track empty."""

    max_hits: int
    max_subdual: int
    vigor: int
    damage: int = 0
    subdual_damage: int = 0
    bleeding_since: datetime | None = None

    @property
    def hits(self) -> int:
        return self.max_hits - self.damage

    @property
    def subdual(self) -> int:
        return self.max_subdual - self.subdual_damage

    @property
    def penalty(self) -> tuple[Term, ...]:
        """The book adds it to the difficulty, which comes to the same."""
        return (Term("wounds", -PENALTY),) if self.damage and self.hits <= PENALTY_AT_HITS else ()

    @property
    def is_down(self) -> bool:
        return self.damage > 0 and self.hits <= DYING_AT_HITS

    @property
    def is_dead(self) -> bool:
        return self.damage > 0 and self.damage >= FATAL_TIMES_MAX_HITS * self.max_hits

    @property
    def is_unconscious(self) -> bool:
        return self.subdual_damage > 0 and self.subdual <= 0

    @property
    def dies_at(self) -> datetime | None:
        if self.bleeding_since is None or self.is_dead:
            return None
        return self.bleeding_since + timedelta(minutes=MINUTES_PER_VIGOR * self.vigor)

    def is_too_late_for(self, mark: Mark) -> bool:
        """Whether it is a treatment that comes after the time for bleeding out has run out."""
        treats = mark.kind in (MarkKind.HEAL, MarkKind.STABILIZE)
        return treats and self.dies_at is not None and mark.at > self.dies_at

    def with_mark(self, mark: Mark) -> "Body":
        match mark.kind:
            case MarkKind.WOUND:
                hurt = replace(self, damage=self.damage + mark.amount)
                since = self.bleeding_since or mark.at
                return replace(hurt, bleeding_since=since if hurt.is_down else None)
            case MarkKind.HEAL:
                healed = replace(self, damage=max(0, self.damage - mark.amount))
                return healed if healed.is_down else replace(healed, bleeding_since=None)
            case MarkKind.STABILIZE:
                return replace(self, bleeding_since=None)
            case MarkKind.SUBDUAL:
                most = max(1, self.max_subdual)
                return replace(self, subdual_damage=min(most, self.subdual_damage + mark.amount))
            case MarkKind.RECOVER:
                return replace(self, subdual_damage=max(0, self.subdual_damage - mark.amount))
        return self

"""The account of what staff award, and a veteran's opening pool. Both are in every game."""

from dataclasses import dataclass

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.engine.totals import Term, Total

AWARD = "award"
# XP that a veteran earned elsewhere, spent before approval and outside any cap.
OPENING = "opening"
# What is left of that pool, moved to ordinary XP when creation ends.
CARRY = "carry"


@dataclass(frozen=True, slots=True)
class Experience:
    awarded: int
    forfeited: int
    spent: int
    # Counts towards the cap, what is reserved included.
    unspent: int
    reserved: int
    # What a veteran's draft has still to spend, apart from the cap and less its own requests.
    opening: int
    cap: int | None
    usual_award: int
    # Given back where prices fell.
    refunded: int = 0

    @property
    def available(self) -> int:
        return self.unspent - self.reserved

    @property
    def held(self) -> str:
        """Such as "28 of 30"."""
        return str(self.unspent) if self.cap is None else f"{self.unspent} of {self.cap}"

    @property
    def at_risk(self) -> int:
        """What the usual award for the next game would forfeit."""
        return self.forfeit_on(self.usual_award)

    @property
    def to_spend(self) -> int:
        """What would make room for that award. Above a lowered cap it is more than is at risk."""
        return self.past_the_cap(self.usual_award)

    @property
    def opening_at_risk(self) -> int:
        """What the cap would take of the opening pool, if creation ended now."""
        return self.forfeit_on(self.opening)

    @property
    def balance(self) -> Total:
        total = Total.of(Term("awarded", self.awarded)).plus_nonzero(
            Term("refunded", self.refunded),
            Term("spent", -self.spent),
            Term("lost to the cap", -self.forfeited),
        )
        return total.plus_nonzero(Term("opening pool", self.unspent - total.value))

    def past_the_cap(self, added: int = 0) -> int:
        """The XP cap: how far the unspent XP would pass it, with this much added."""
        return 0 if self.cap is None else max(0, self.unspent + added - self.cap)

    def forfeit_on(self, amount: int) -> int:
        """What the cap takes of an award. It never takes XP that was already held."""
        return max(0, min(amount, self.past_the_cap(amount)))


def check_award(amount: int) -> None:
    if amount < 0:
        raise Refused("xp-overspent", "An award can't be negative. Reverse an earlier one instead.")


def set_opening_pool(build: Build, amount: int, *, reason: str = "") -> Build:
    """Give a draft the XP that it earned elsewhere. A correction is a new entry."""
    if build.finished:
        raise Refused("finished", "Only a draft can have an opening pool.")
    pool = [entry for entry in build.history if entry.counts and entry.pool == OPENING]
    spent = -sum(entry.credit for entry in pool if entry.kind != AWARD)
    if amount < spent:
        raise Refused(
            "xp-overspent", f"The opening pool can't be less than the {spent} already spent."
        )
    change = amount - opening_pool(build)
    entry = Entry(AWARD, pool=OPENING, paid=-change, reason=reason)
    return build.then(entry) if change else build


def opening_pool(build: Build) -> int:
    return sum(e.credit for e in build.history if e.kind == AWARD and e.pool == OPENING)


def opening_pool_change(entry: Entry, unit: str) -> str:
    way = "raised" if entry.credit >= 0 else "lowered"
    return f"Opening pool {way} by {abs(entry.credit)} {unit}"

"""The account of what staff award, and a veteran's opening pool. Both are in every game."""

from dataclasses import dataclass

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.engine.totals import Term, Total

AWARD = "award"
# The opening pool is XP that a veteran earned elsewhere. It is spent in the draft, with no cap.
OPENING = "opening"
# This entry moves what is left of that pool to ordinary XP when creation ends.
CARRY = "carry"


@dataclass(frozen=True, slots=True)
class Experience:
    awarded: int
    forfeited: int
    spent: int
    # This includes what is reserved for requests, and all of it counts towards the cap.
    unspent: int
    reserved: int
    # A veteran's draft has this much of its opening pool left, after its requests.
    opening: int
    cap: int | None
    usual_award: int
    # This was given back where prices fell.
    refunded: int = 0

    @property
    def available(self) -> int:
        return self.unspent - self.reserved

    @property
    def held(self) -> str:
        """Return words such as "28 of 30"."""
        return str(self.unspent) if self.cap is None else f"{self.unspent} of {self.cap}"

    @property
    def at_risk(self) -> int:
        """Return what the usual award for the next game would forfeit."""
        return self.forfeit_on(self.usual_award)

    @property
    def to_spend(self) -> int:
        """Return what would make room for that award. Above a lowered cap it exceeds `at_risk`."""
        return self.past_the_cap(self.usual_award)

    @property
    def opening_at_risk(self) -> int:
        """Return what the cap would take of the opening pool if creation ended now."""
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
        """Return how far the unspent XP would pass the XP cap, with this much added."""
        return 0 if self.cap is None else max(0, self.unspent + added - self.cap)

    def forfeit_on(self, amount: int) -> int:
        """Return what the cap takes of an award. It never takes XP that was already held."""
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

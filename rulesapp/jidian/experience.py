"""The XP account, and awards under the cap."""

from dataclasses import dataclass, replace
from datetime import date

from rulesapp.builds import Build, Entry, Status
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.problems import Refused
from rulesapp.totals import Term, Total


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
    cap: int
    usual_award: int

    @property
    def available(self) -> int:
        return self.unspent - self.reserved

    @property
    def at_risk(self) -> int:
        """What the usual award for the next game would forfeit."""
        return self.forfeit_on(self.usual_award)

    @property
    def to_spend(self) -> int:
        """What would make room for that award. Above a lowered cap it is more than is at risk."""
        return max(0, self.unspent + self.usual_award - self.cap)

    @property
    def opening_at_risk(self) -> int:
        """What the cap would take of the opening pool, if creation ended now."""
        return self.forfeit_on(self.opening)

    @property
    def balance(self) -> Total:
        less = {"spent": self.spent, "lost to the cap": self.forfeited}
        less["opening pool"] = self.awarded - sum(less.values()) - self.unspent
        return Total.of(Term("awarded", self.awarded), *(Term(k, -v) for k, v in less.items() if v))

    def forfeit_on(self, amount: int) -> int:
        return max(0, amount - max(0, self.cap - self.unspent))


def experience(rules: HouseRules, build: Build) -> Experience:
    settled = [entry for entry in build.history if entry.status == Status.APPROVED]
    opening = sum(e.credit for e in build.history if e.counts and e.pool == Pool.OPENING)
    return Experience(
        awarded=-sum(e.paid or 0 for e in settled if e.kind == Kind.AWARD),
        forfeited=sum(e.forfeited for e in settled),
        spent=sum(e.paid or 0 for e in settled if e.kind not in (Kind.AWARD, Kind.CARRY)),
        unspent=sum(e.credit for e in settled if e.pool == Pool.XP),
        reserved=-sum(e.credit for e in build.requests if e.pool == Pool.XP),
        opening=0 if build.finished else opening,
        cap=rules.xp_cap,
        usual_award=rules.attendance_xp,
    )


def credited(rules: HouseRules, build: Build, entry: Entry, amount: int) -> Build:
    """Add an entry that gives XP. Awards and refunds alike meet the cap."""
    forfeited = experience(rules, build).forfeit_on(amount)
    return build.then(replace(entry, pool=Pool.XP, paid=-amount, forfeited=forfeited))


def award(
    rules: HouseRules, build: Build, amount: int, *, reason: str = "", dated: date | None = None
) -> Build:
    if amount < 0:
        raise Refused("xp-overspent", "An award can't be negative. Reverse an earlier one instead.")
    return credited(rules, build, Entry(Kind.AWARD, reason=reason, dated=dated), amount)


def within_cap(rules: HouseRules, build: Build) -> Build:
    """Forfeit what a character brings from elsewhere beyond this campaign's cap."""
    excess = experience(rules, build).unspent - rules.xp_cap
    loss = Entry(Kind.AWARD, pool=Pool.XP, paid=0, forfeited=excess, reason="Joined a campaign")
    return build.then(loss) if excess > 0 else build


def set_opening_pool(build: Build, amount: int, *, reason: str = "") -> Build:
    """Give a draft the XP that it earned elsewhere. A correction is a new entry."""
    if build.finished:
        raise Refused("finished", "Only a draft can have an opening pool of XP.")
    pool = [entry for entry in build.history if entry.counts and entry.pool == Pool.OPENING]
    spent = -sum(entry.credit for entry in pool if entry.kind != Kind.AWARD)
    if amount < spent:
        raise Refused("xp-overspent", f"{spent} XP of the opening pool is already spent.")
    change = amount - opening_pool(build)
    entry = Entry(Kind.AWARD, pool=Pool.OPENING, paid=-change, reason=reason)
    return build.then(entry) if change else build


def opening_pool(build: Build) -> int:
    return sum(e.credit for e in build.history if e.kind == Kind.AWARD and e.pool == Pool.OPENING)

"""The XP account, and awards under the cap."""

from dataclasses import replace
from datetime import date

from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.experience import Experience
from rulesapp.engine.problems import Refused
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.terms import Kind, Pool


def xp_account(rules: HouseRules, build: Build) -> Experience:
    settled = [entry for entry in build.history if entry.status == Status.APPROVED]
    opening = sum(e.credit for e in build.history if e.counts and e.pool == Pool.OPENING)
    income = (Kind.AWARD, Kind.CARRY, Kind.REFUND)
    # Once an award or a refund is reversed, what the cap took of it was neither given nor lost.
    undone = {entry.reverses for entry in settled if entry.reverses}
    void = {
        kind: sum(e.forfeited for e in settled if e.kind == kind and e.id in undone)
        for kind in (Kind.AWARD, Kind.REFUND)
    }
    return Experience(
        awarded=-sum(e.paid or 0 for e in settled if e.kind == Kind.AWARD) - void[Kind.AWARD],
        forfeited=sum(e.forfeited for e in settled) - sum(void.values()),
        spent=sum(e.paid or 0 for e in settled if e.kind not in income),
        unspent=sum(e.credit for e in settled if e.pool == Pool.XP),
        reserved=-sum(e.credit for e in build.requests if e.pool == Pool.XP),
        opening=0 if build.finished else opening,
        cap=rules.xp_cap,
        usual_award=rules.attendance_xp,
        refunded=-sum(e.paid or 0 for e in settled if e.kind == Kind.REFUND) - void[Kind.REFUND],
    )


def xp_earned(build: Build) -> int:
    """All that awards have given, less what the cap took. A refund is no new earning."""
    settled = [e for e in build.history if e.status == Status.APPROVED and e.kind != Kind.REFUND]
    awarded = -sum(entry.paid or 0 for entry in settled if entry.kind == Kind.AWARD)
    return awarded - sum(entry.forfeited for entry in settled)


def with_xp_credited(rules: HouseRules, build: Build, entry: Entry, amount: int) -> Build:
    """Add an entry that gives XP. Awards and refunds alike meet the cap."""
    forfeited = xp_account(rules, build).forfeit_on(amount)
    return build.then(replace(entry, pool=Pool.XP, paid=-amount, forfeited=forfeited))


def award_xp(
    rules: HouseRules, build: Build, amount: int, *, reason: str = "", dated: date | None = None
) -> Build:
    if amount < 0:
        raise Refused("xp-overspent", "An award can't be negative. Reverse an earlier one instead.")
    return with_xp_credited(rules, build, Entry(Kind.AWARD, reason=reason, dated=dated), amount)


def within_cap(rules: HouseRules, build: Build) -> Build:
    """Forfeit what a character brings from elsewhere beyond this campaign's cap."""
    excess = xp_account(rules, build).past_the_cap()
    loss = Entry(Kind.AWARD, pool=Pool.XP, paid=0, forfeited=excess, reason="Joined a campaign")
    return build.then(loss) if excess else build

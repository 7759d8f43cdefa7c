"""The XP account, and awards under the cap."""

from collections import Counter
from dataclasses import replace
from datetime import date

from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.experience import Experience, check_award
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.terms import Kind, Pool


def xp_account(rules: HouseRules, build: Build) -> Experience:
    settled = [entry for entry in build.history if entry.status == Status.APPROVED]
    opening = sum(e.credit for e in build.history if e.counts and e.pool == Pool.OPENING)
    undone = {entry.reverses for entry in settled if entry.reverses}
    paid, forfeited = Counter[str](), 0
    elsewhere = build.xp_spent_elsewhere
    for entry in settled:
        if entry.kind in (Kind.AWARD, Kind.REFUND) and entry.id in undone:
            # Once it is reversed, what the cap took of it was neither given nor lost.
            paid[entry.kind] -= entry.credit
        else:
            paid[entry.kind] += entry.paid or 0
            forfeited += entry.forfeited
    return Experience(
        awarded=elsewhere - paid[Kind.AWARD],
        refunded=-paid[Kind.REFUND],
        forfeited=forfeited,
        spent=elsewhere
        + sum(paid[kind] for kind in paid.keys() - {Kind.AWARD, Kind.CARRY, Kind.REFUND}),
        unspent=sum(e.credit for e in settled if e.pool == Pool.XP),
        reserved=-sum(e.credit for e in build.requests if e.pool == Pool.XP),
        opening=0 if build.finished else opening,
        cap=rules.xp_cap,
        usual_award=rules.attendance_xp,
    )


def xp_earned(build: Build) -> int:
    """Return all that awards have given, less what the cap took. A refund earns nothing."""
    settled = [e for e in build.history if e.status == Status.APPROVED and e.kind != Kind.REFUND]
    awarded = -sum(entry.paid or 0 for entry in settled if entry.kind == Kind.AWARD)
    return build.xp_spent_elsewhere + awarded - sum(entry.forfeited for entry in settled)


def with_xp_credited(rules: HouseRules, build: Build, entry: Entry, amount: int) -> Build:
    """Add an entry that gives XP. Awards and refunds alike meet the cap."""
    forfeited = xp_account(rules, build).forfeit_on(amount)
    return build.then(replace(entry, pool=Pool.XP, paid=-amount, forfeited=forfeited))


def award_xp(
    rules: HouseRules, build: Build, amount: int, *, reason: str = "", dated: date | None = None
) -> Build:
    check_award(amount)
    return with_xp_credited(rules, build, Entry(Kind.AWARD, reason=reason, dated=dated), amount)


def within_cap(rules: HouseRules, build: Build) -> Build:
    """Forfeit what a character brings from elsewhere beyond this campaign's cap."""
    excess = xp_account(rules, build).past_the_cap()
    loss = Entry(Kind.AWARD, pool=Pool.XP, paid=0, forfeited=excess, reason="Joined a campaign")
    return build.then(loss) if excess else build

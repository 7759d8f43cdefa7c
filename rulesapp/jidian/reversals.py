"""Taking back a history entry, by adding one that reverses it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rulesapp import undoing
from rulesapp.builds import Build, Entry, Source, Status
from rulesapp.jidian import legality
from rulesapp.jidian.approval import needs_approval
from rulesapp.jidian.experience import credited
from rulesapp.jidian.holdings import HELD_KINDS, Holdings
from rulesapp.jidian.levelling import touches_the_same
from rulesapp.jidian.refunds import is_refund_for
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.jidian.wording import describe
from rulesapp.problems import Refused

# Reversing one of these takes back what it credited.
CREDITS = (Kind.AWARD, Kind.REFUND)


def undoable(build: Build, book: Rulebook | None = None) -> Entry | None:
    """The player's latest purchase, if nothing but their own undoing has come after it.

    A hitch gained in play is one only where `book` shows that it needed nobody's approval.
    """
    undone = set()
    # In a draft, nothing but the opening pool's own purchases can stand on one of them.
    history = (e for e in reversed(build.history) if build.finished or _from_the_pool(e))
    for entry in history:
        if entry.reverses and entry.source == Source.CHOSEN and entry.kind in HELD_KINDS:
            undone.add(entry.reverses)
        elif entry.id not in undone and entry.status != Status.WITHDRAWN:
            own = entry.kind in HELD_KINDS and entry.source == Source.CHOSEN
            spent_before_approval = build.finished and entry.pool == Pool.OPENING
            in_force = entry.status == Status.APPROVED and not entry.reverses
            gained = entry.kind == Kind.HITCH and entry.level > 0 and build.finished
            # A hitch that staff have agreed to goes by being bought off.
            agreed = gained and (book is None or needs_approval(book, entry))
            return entry if own and in_force and not (spent_before_approval or agreed) else None
    return None


def _from_the_pool(entry: Entry) -> bool:
    return entry.pool == Pool.OPENING and entry.kind in HELD_KINDS


def undo(sheet: Sheet, entry: Entry) -> Build:
    if undoable(sheet.build, sheet.book) != entry:
        raise undoing.not_latest()
    return reverse(sheet, entry, source=Source.CHOSEN)


def reversible(build: Build) -> list[Entry]:
    """An opening pool is corrected by setting it again, not by reversal."""
    return [
        entry
        for entry in build.standing
        if not entry.waits
        and entry.kind not in (Kind.CARRY, Kind.WAIVER)
        and (entry.kind, entry.pool) != (Kind.AWARD, Pool.OPENING)
    ]


def reverse(
    sheet: Sheet, entry: Entry, *, reason: str = "", source: Source = Source.GRANTED
) -> Build:
    build = sheet.build
    if entry not in reversible(build):
        raise undoing.not_in_force()
    check_unused(sheet, entry, build.standing[build.standing.index(entry) + 1 :])
    after = with_reversal(sheet, entry, reason=reason, source=source)
    if entry.kind not in CREDITS:
        check_still_legal(sheet, evaluate(sheet.book, after).held)
    return after


def with_reversal(sheet: Sheet, entry: Entry, *, source: Source, reason: str = "") -> Build:
    """The accounting alone, with no check."""
    build, refund = sheet.build, entry.paid or 0
    reversal = replace(
        entry, id=None, reverses=entry.id, reason=reason, dated=None, source=source, forfeited=0
    )
    if entry.kind in CREDITS:
        return build.then(replace(reversal, paid=entry.credit))
    if entry.pool == Pool.OPENING and not build.finished:
        return build.then(replace(reversal, paid=-refund))
    return credited(sheet.book.rules, build, reversal, refund)


def check_unused(sheet: Sheet, entry: Entry, later: Sequence[Entry]) -> None:
    """Nothing later may have spent the award, or built on the change."""
    if entry.kind in CREDITS:
        _check_unspent(sheet, entry, later)
    elif depends := [
        e for e in later if touches_the_same(sheet.book, entry, e) or is_refund_for(e, entry)
    ]:
        raise undoing.depended_on(_quoted(sheet, depends))


def _check_unspent(sheet: Sheet, award: Entry, later: Sequence[Entry]) -> None:
    if award.credit > sheet.xp.available:
        purchases = [e for e in later if e.credit < 0]
        on = f" on {_quoted(sheet, purchases)}" if purchases else ""
        message = (
            f"That XP has been spent{on}: the {award.kind} gave {award.credit} "
            f"and {sheet.xp.available} is left."
        )
        raise Refused("xp-overspent", message)


def _quoted(sheet: Sheet, entries: Sequence[Entry]) -> str:
    return undoing.quoted(entries, partial(describe, sheet.book))


def check_still_legal(before: Sheet, after: Holdings) -> None:
    """Whether or not the requests that wait are approved."""
    outcomes = [(before.held, after)]
    if requests := before.build.requests:
        outcomes.append((before.held.after(requests), after.after(requests)))
    for was, would_be in outcomes:
        if broken := legality.new_problems(was, would_be):
            raise Refused("depended-on", f"Something depends on it: {broken[0].message}")

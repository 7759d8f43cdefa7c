"""Taking back a history entry, by adding one that reverses it."""

from collections.abc import Sequence
from functools import partial

from rulesapp.engine import undoing
from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.problems import Refused
from rulesapp.jidian.purchases.approval import needs_approval
from rulesapp.jidian.purchases.levelling import are_about_the_same_thing
from rulesapp.jidian.purchases.refunds import is_refund_for
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.sheet.experience import with_xp_credited
from rulesapp.jidian.sheet.holdings import HELD_KINDS, Holdings
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.jidian.wording import describe_entry

# Reversing one of these takes back what it credited.
CREDITS = (Kind.AWARD, Kind.REFUND)


def undoable_entry(build: Build, book: Rulebook | None = None) -> Entry | None:
    """Return the player's latest purchase, if only their own undoing has followed it.

    A hitch gained in play counts as one only if `book` shows that it needed nobody's approval.
    """
    # In a draft, only another purchase from the opening pool can depend on one.
    history = build.history if build.finished else list(filter(_is_opening_purchase, build.history))
    entry = undoing.latest_purchase(history, HELD_KINDS)
    if entry is None or not build.finished:
        return entry
    gained = entry.kind == Kind.HITCH and entry.level > 0
    # A hitch that staff have agreed to goes by being bought off.
    agreed = gained and (book is None or needs_approval(book, entry))
    return None if agreed or entry.pool == Pool.OPENING else entry


def _is_opening_purchase(entry: Entry) -> bool:
    return entry.pool == Pool.OPENING and entry.kind in HELD_KINDS


def reverse_entry(
    sheet: Sheet, entry: Entry, *, reason: str = "", source: Source = Source.GRANTED
) -> Build:
    check_unused(sheet, entry, undoing.entries_after(sheet.build, entry))
    after = with_reversal(sheet, entry, reason=reason, source=source)
    if entry.kind not in CREDITS:
        check_still_legal(sheet, evaluate(sheet.book, after).held)
    return after


def with_reversal(sheet: Sheet, entry: Entry, *, source: Source, reason: str = "") -> Build:
    """Add the reversal and settle its XP, without checking that it is allowed."""
    reversal = undoing.reversal_of(entry, source=source, reason=reason)
    if entry.kind in CREDITS or (entry.pool == Pool.OPENING and not sheet.build.finished):
        return sheet.build.then(reversal)
    return with_xp_credited(sheet.book.rules, sheet.build, reversal, entry.paid or 0)


def check_unused(sheet: Sheet, entry: Entry, later: Sequence[Entry]) -> None:
    """Nothing later may have spent the award, or built on the change."""
    if entry.kind in CREDITS:
        _check_unspent(sheet, entry, later)
        return
    same_thing = partial(are_about_the_same_thing, sheet.book, entry)
    if depends := [e for e in later if same_thing(e) or is_refund_for(e, entry)]:
        raise undoing.depended_on_refusal(_quoted_entries(sheet, depends))


def _check_unspent(sheet: Sheet, award: Entry, later: Sequence[Entry]) -> None:
    if award.credit > sheet.xp.available:
        purchases = [e for e in later if e.credit < 0]
        on = f" on {_quoted_entries(sheet, purchases)}" if purchases else ""
        message = (
            f"That XP has been spent{on}: the {award.kind} gave {award.credit} "
            f"and {sheet.xp.available} is left."
        )
        raise Refused("xp-overspent", message)


def _quoted_entries(sheet: Sheet, entries: Sequence[Entry]) -> str:
    return undoing.quoted_entries(entries, partial(describe_entry, sheet.book))


def check_still_legal(before: Sheet, after: Holdings) -> None:
    """No new problem may arise, whether or not the waiting requests are approved."""
    outcomes = [(before.held, after)]
    if requests := before.build.requests:
        outcomes.append((before.held.after(requests), after.after(requests)))
    for was, would_be in outcomes:
        if broken := legality.new_problems(was, would_be):
            raise Refused("depended-on", f"Something depends on it: {broken[0].message}")

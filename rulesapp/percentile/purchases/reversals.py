"""Taking back a history entry. The two halves of a move go together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rulesapp.engine import undoing
from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play import days
from rulesapp.percentile.result_types import RaiseResult
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.terms import Kind, Pool, SkillRef
from rulesapp.percentile.wording import describe_entry, pool_name

FIRST_HALVES = (Kind.ALLOT, Kind.CONVERT)
SECOND_HALVES = (Kind.ALLOTTED, Kind.CONVERTED)
NOT_REVERSED_ALONE = (*SECOND_HALVES, Kind.SAME_DAY, Kind.DAYS_USED)
# Checks and training are not among them: undoing one would be a second try at the dice.
PURCHASES = (Kind.RAISE, *FIRST_HALVES, *SECOND_HALVES)


def undoable_entry(build: Build) -> Entry | None:
    """Return the player's latest raise or move, if only their own undoing has followed it."""
    entry = undoing.latest_purchase(build.history, PURCHASES)
    if entry and entry.kind in SECOND_HALVES:
        return build.history[build.history.index(entry) - 1]
    return entry


def keeps_roll(entry: Entry) -> bool:
    return entry.kind == Kind.RAISE and bool(entry.dice)


def reverse_entry(
    sheet: Sheet,
    entry: Entry,
    *,
    reason: str = "",
    source: Source = Source.GRANTED,
    free_dice: bool = False,
    settles_day: bool = True,
) -> Build:
    """A raise's roll stands if it is made again, unless staff free it, as for a mistyped die.

    The day's xp goes to whichever success is now the day's first. `settles_day` is false for a
    caller that sees to that itself, as a recorded history does.
    """
    if entry.kind in NOT_REVERSED_ALONE:
        raise undoing.not_in_force_refusal()
    later = undoing.entries_after(sheet.build, entry)
    if entry.kind == Kind.CHECK and settles_day:
        # The day is settled first, since xp that is earned either way may have been spent.
        due, lapsed = days.day_xp_changes_without(sheet, entry)
        if due:
            sheet = sheet.extended(sheet.build.then(due))
        elif lapsed:
            sheet = sheet.extended(reverse_entry(sheet, lapsed, reason=reason, source=source))
        later = undoing.entries_after(sheet.build, entry)
    halves = (entry, later[0]) if entry.kind in FIRST_HALVES else (entry,)
    _check_unused(sheet, halves[-1], later[len(halves) - 1 :])
    reversals = [undoing.reversal_of(half, source=source, reason=reason) for half in halves]
    if free_dice and keeps_roll(entry):
        reversals = [replace(reversals[0], result=replace(RaiseResult.of(entry), freed=True))]
    return sheet.build.then(*reversals)


def _check_unused(sheet: Sheet, entry: Entry, later: Sequence[Entry]) -> None:
    """Nothing later may have built on the raise, or spent the xp."""
    quoted = partial(undoing.quoted_entries, describe=partial(describe_entry, sheet.book))
    spending = [e for e in later if e.pool == entry.pool and e.credit < 0]
    if entry.kind == Kind.RAISE:
        about_it = (e for e in later if SkillRef.of(e) == SkillRef.of(entry))
        if depends := [e for e in about_it if e.kind in (Kind.RAISE, Kind.REFUND)]:
            raise undoing.depended_on_refusal(quoted(depends))
    elif _is_spent(sheet, entry):
        on = f" on {quoted(spending)}" if spending else ""
        pool = pool_name(sheet.book, entry)
        raise Refused("xp-overspent", f"{pool} from that has been spent{on}. Reverse that first.")


def _is_spent(sheet: Sheet, entry: Entry) -> bool:
    if entry.pool == Pool.BONUS:
        return entry.credit > sheet.bonus_xp
    taken = Purse.moved_by(undoing.reversal_of(entry, source=entry.source))
    return (sheet.tally.record(SkillRef.of(entry)).xp + taken).overdrawn

"""Taking back a history entry, in any game: the history only grows, so another reverses it."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Source, Status
from rulesapp.engine.experience import AWARD, CARRY, OPENING
from rulesapp.engine.problems import Refused
from rulesapp.engine.waivers import WAIVER
from rulesapp.text.names import list_in_words

MOST_NAMED = 12


def latest_purchase(history: Sequence[Entry], kinds: Container[str]) -> Entry | None:
    """Return the player's latest entry of these kinds, if only their undoing has followed it."""
    undone = set()
    for entry in reversed(history):
        own = entry.kind in kinds and entry.source == Source.CHOSEN
        if own and entry.reverses:
            undone.add(entry.reverses)
        elif entry.id not in undone and entry.status != Status.WITHDRAWN:
            return entry if own and entry.status == Status.APPROVED else None
    return None


def is_reversible(entry: Entry) -> bool:
    """An opening pool is corrected by setting it again, and an exception by ending it."""
    sets_the_pool = (entry.kind, entry.pool) == (AWARD, OPENING)
    return not (entry.waits or sets_the_pool or entry.kind in (CARRY, WAIVER))


def entries_after(build: Build, entry: Entry) -> tuple[Entry, ...]:
    """Return the later entries in force, which may stand in the way of reversing this one."""
    standing = build.standing
    if entry not in standing or not is_reversible(entry):
        raise not_in_force_refusal()
    return standing[standing.index(entry) + 1 :]


def reversal_of(entry: Entry, *, source: Source, reason: str = "") -> Entry:
    """Return the same entry with the opposite effect on its pool."""
    opposite = replace(entry, id=None, reverses=entry.id, paid=entry.credit, forfeited=0)
    return replace(opposite, reason=reason, dated=None, source=source)


def withdraw_request(build: Build, request: Entry) -> Build:
    check_waiting(build, request)
    return build.with_entry_replaced(request, replace(request, status=Status.WITHDRAWN))


def withdraw_requests(build: Build) -> Build:
    settled = tuple(entry for entry in build.history if not entry.waits)
    withdrawn = (replace(request, status=Status.WITHDRAWN) for request in build.requests)
    return replace(build, history=settled).then(*withdrawn)


def check_waiting(build: Build, request: Entry) -> None:
    if request not in build.requests:
        raise Refused("settled", "That request is no longer waiting.")


def quoted_entries(entries: Sequence[Entry], describe: Callable[[Entry], str]) -> str:
    named = [f"“{describe(entry)}”" for entry in entries[:MOST_NAMED]]
    more = len(entries) - len(named)
    return list_in_words([*named, f"{more} more"] if more else named)


def not_latest_refusal() -> Refused:
    message = "Only the latest purchase can be undone, and only while nothing has followed it."
    return Refused("not-latest", message)


def not_in_force_refusal() -> Refused:
    return Refused("settled", "That entry is not in force, so it can't be reversed.")


def depended_on_refusal(what: str) -> Refused:
    return Refused("depended-on", f"{what} came later and depends on it. Reverse that first.")

"""Refusing, before any of it is judged, a history that would take too long."""

from collections.abc import Sequence

from characters.files.errors import Unreadable
from characters.files.limits import REVERSALS
from characters.jidian.files import limits
from rulesapp.builds import Entry, Source
from rulesapp.jidian.holdings import HELD_KINDS
from rulesapp.jidian.levelling import STEPPED
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.steps import Step, undone_at_once


def check_effort(book: Rulebook, creation: Sequence[Entry], steps: Sequence[Step]) -> None:
    """A purchase that was simply undone needs no judging, so it doesn't count."""
    undone = undone_at_once(steps)
    entries = [
        s.entry for s in steps if s.entry.id not in undone and s.entry.reverses not in undone
    ]
    changes = [entry for entry in entries if entry.kind in HELD_KINDS and _is_judged(entry)]
    reversals = sum(bool(entry.reverses) for entry in entries)
    for count, limit, what in (
        (len(changes), limits.CHANGES, "purchases and grants"),
        (reversals, REVERSALS, "reversals"),
        (sum(entry.waits for entry in entries), limits.REQUESTS, "requests that wait"),
    ):
        if count > limit:
            raise Unreadable.at(("history",), f"This can't hold more than {limit:,} {what}.")
    things = len({book.slot(entry) for entry in (*creation, *changes)})
    raises = sum(entry.kind in STEPPED and entry.source == Source.CHOSEN for entry in changes)
    others = len(changes) - raises + reversals
    if things * (raises + limits.SLOW_STEP * others) > limits.EFFORT:
        message = (
            f"{raises + others:,} changes are too many to judge for a character with {things:,} "
            "different skills, boons and hitches. Move the older ones out of the history."
        )
        raise Unreadable.at(("history",), message)


def _is_judged(entry: Entry) -> bool:
    """One that was declined or withdrawn is only priced, and not even that if it says its price."""
    return entry.counts or entry.paid is None

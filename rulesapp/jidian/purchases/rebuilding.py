"""What a character was given for free in play, and how much of that a rebuild of it gets."""

from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.jidian.play.marks import MarkKind
from rulesapp.jidian.purchases import creation
from rulesapp.jidian.purchases.levelling import Granting
from rulesapp.jidian.rulebook import TRAIT_KINDS
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.sheet.holdings import HELD_KINDS
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Kind, Pool

# Where both sheets have one of these with the same note, it counts once.
MARKED_ONCE = (MarkKind.OPENING, MarkKind.INCOME)


def carry_grants(old: Sheet, new: Sheet) -> tuple[list[Entry], list[Entry]]:
    """Return the entries to add to the finished rebuild, and those left for staff to judge."""
    book, build = new.book, creation.with_prices_recorded(new)
    carried, left = [], []
    for entry in _free_changes(old.build):
        so_far = evaluate(book, build)
        if _is_revealed_on(so_far, entry):
            continue
        if _is_whole_trait_still_held(old, entry) and _fits_rebuild(so_far, entry):
            carried.append(replace(entry, id=None, pool=Pool.XP))
            build = build.then(carried[-1])
        else:
            left.append(entry)
    return carried, left


def _free_changes(build: Build) -> list[Entry]:
    """Return the grants, revocations, revealed secrets and hitches gained in play."""
    settled = (e for e in build.standing if e.kind in HELD_KINDS and not e.waits)
    return [
        entry
        for entry in settled
        if entry.source != Source.CHOSEN or (entry.kind == Kind.HITCH and entry.level > 0)
    ]


def _is_revealed_on(sheet: Sheet, entry: Entry) -> bool:
    held = sheet.held.at(sheet.book.slot(entry))
    return held is not None and held.source == entry.source == Source.SECRET


def _is_whole_trait_still_held(old: Sheet, entry: Entry) -> bool:
    """One more level of something may not mean the same on another sheet, so it is left out."""
    is_whole = entry.kind in TRAIT_KINDS and entry.level > 0 and not (entry.replaces or entry.was)
    return is_whole and old.held.level(old.book.slot(entry)) >= entry.level


def _fits_rebuild(new: Sheet, entry: Entry) -> bool:
    if entry.source == Source.SECRET and not secrets.within_allowance(new, [entry]):
        return False
    is_held = new.held.at(new.book.slot(entry)) or new.held.boon_traded_for(entry)
    return not is_held and not Granting(new).conflicts(entry)

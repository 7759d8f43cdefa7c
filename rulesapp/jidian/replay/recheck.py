"""How a stored character fares under other rules."""

from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.carried import shortfall_problems
from rulesapp.engine.problems import Problem
from rulesapp.engine.waivers import without_waivers
from rulesapp.jidian.carried.cheapest import cheapest_way
from rulesapp.jidian.purchases.levelling import xp_price
from rulesapp.jidian.replay.replaying import Replay
from rulesapp.jidian.replay.steps import steps_of
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.holdings import HELD_KINDS, Holdings, picked_skills
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Kind
from rulesapp.jidian.wording import describe_request, entry_title


def problems_under(build: Build, book: Rulebook) -> list[Problem]:
    """Creation is priced afresh, and exceptions count for nothing.

    The history keeps its prices: see `price_differences` for those.
    """
    held = (entry for entry in build.creation + build.standing if entry.counts)
    unknown = {entry.key for entry in held if not _is_in_catalogue(book, entry)}
    build = _without_unknown_entries(book, without_waivers(build))
    undone = {entry.reverses for entry in build.history if entry.reverses and entry.key}
    replayed = Replay(
        book,
        (e if build.carried_over else replace(e, paid=None) for e in build.creation),
        [s for s in steps_of(build) if not undone & {s.entry.id, s.entry.reverses}],
        created_under=book.rules if build.finished else None,
        trust_records=False,
    ).run()
    missing = [Problem("unknown", f"These rules have no “{key}”.") for key in sorted(unknown)]
    sheet = evaluate(book, build)
    found = [*missing, *replayed.problems, *xp_cap_problems(sheet)]
    if build.carried_over:
        found += sheet.notices + shortfall_problems(build, cheapest_way(sheet.created).xp, "XP")
    return found


def xp_cap_problems(sheet: Sheet) -> list[Problem]:
    """Recorded awards can leave more unspent than today's cap allows."""
    xp = sheet.xp
    message = f"The character holds {xp.unspent} XP, and the cap is {xp.cap}."
    return [Problem("xp-cap", message)] if xp.past_the_cap() else []


def price_differences(build: Build, book: Rulebook) -> list[str]:
    """Each recorded price that is not what this rulebook would charge."""
    build, lines = _without_unknown_entries(book, build), []
    held = Holdings.created(book, build.creation)
    for entry in build.creation:
        price = cp_price(held, entry)
        if entry.counts and entry.paid not in (None, price):
            verb = "gave" if entry.kind == Kind.HITCH else "cost"
            what, paid = entry_title(book, entry), abs(entry.paid or 0)
            lines.append(f"{what} {verb} {paid} CP, and is {abs(price)} CP in these rules.")
    for entry in build.standing:
        if entry.kind not in HELD_KINDS:
            continue
        price = xp_price(held, entry)
        if entry.source == Source.CHOSEN and entry.paid not in (None, price):
            what = describe_request(book, entry)
            what = what[0].upper() + what[1:]
            lines.append(f"{what} cost {entry.paid} XP, and is {price} XP in these rules.")
        if not entry.waits:
            held = held.after([entry])
    return lines


def _is_in_catalogue(book: Rulebook, entry: Entry) -> bool:
    catalogue = book.catalogue
    picks = picked_skills(entry) if entry.kind == Kind.TALENT else ()
    if any(ref.key not in catalogue.skills for ref in picks):
        return False
    return entry.kind not in catalogue.by_kind or entry.key in catalogue.by_kind[entry.kind]


def _without_unknown_entries(book: Rulebook, build: Build) -> Build:
    return replace(
        build,
        creation=tuple(entry for entry in build.creation if _is_in_catalogue(book, entry)),
        history=tuple(entry for entry in build.history if _is_in_catalogue(book, entry)),
    )

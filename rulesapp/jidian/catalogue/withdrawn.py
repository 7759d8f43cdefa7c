"""What a campaign has taken out of use. Nobody takes or raises it, and approved holders keep it."""

from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Problem
from rulesapp.engine.waivers import withdrawal_problems
from rulesapp.jidian.catalogue.dependencies import named_by
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.holdings import Holdings


def is_closed(held: Holdings, entry: Named) -> bool:
    """An entry is closed if it is withdrawn, with no exception made for this character."""
    return bool(withdrawal_problems([entry], held.waived))


def withdrawn_in(book: Rulebook, entry: Entry) -> list[Named]:
    """Return whichever of the thing itself, its sphere and its picks are withdrawn."""
    if not book.catalogue.homebrew:
        return []
    named = (book.catalogue.by_kind[kind].get(key) for kind, key in named_by(book, entry))
    return [each for each in named if each and each.withdrawn]


def problems_of_taking(held: Holdings, choice: Entry) -> list[Problem]:
    found = withdrawn_in(held.book, choice) if choice.level > 0 else []
    present = held.at(held.book.former_slot(choice)) if found else None
    if present and choice.level <= present.level:
        found = [each for each in found if each not in withdrawn_in(held.book, present)]
    return withdrawal_problems(found, held.waived)


def problems_of_holding(held: Holdings, advice: str) -> list[Problem]:
    found = (each for entry in held.entries.values() for each in withdrawn_in(held.book, entry))
    return withdrawal_problems(sorted(found, key=lambda each: each.name), held.waived, advice)

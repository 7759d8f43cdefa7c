"""What a campaign has taken out of use. Nobody takes or raises it, and approved holders keep it."""

from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Problem
from rulesapp.engine.waivers import withdrawal_problem
from rulesapp.jidian.catalogue.dependencies import named_by
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.holdings import Holdings


def is_closed(held: Holdings, entry: Named) -> bool:
    """Withdrawn, with no exception made for this character."""
    return entry.withdrawn and withdrawal_problem(entry, "").rule not in held.waived


def withdrawn_in(book: Rulebook, entry: Entry) -> list[Named]:
    """Of the thing itself, its sphere and its picks, those that are withdrawn."""
    if not book.catalogue.homebrew:
        return []
    named = (book.catalogue.by_kind[kind].get(key) for kind, key in named_by(book, entry))
    return [each for each in named if each and each.withdrawn]


def newly_taken(held: Holdings, choice: Entry) -> list[Problem]:
    found = withdrawn_in(held.book, choice) if choice.level > 0 else []
    present = held.at(held.book.former_slot(choice)) if found else None
    if present and choice.level <= present.level:
        found = [each for each in found if each not in withdrawn_in(held.book, present)]
    return _unwaived_problems(held, found, "It can't be taken or raised.")


def still_held(held: Holdings, advice: str) -> list[Problem]:
    found = {e.name: e for entry in held.entries.values() for e in withdrawn_in(held.book, entry)}
    return _unwaived_problems(held, [found[name] for name in sorted(found)], advice)


def _unwaived_problems(held: Holdings, entries: list[Named], advice: str) -> list[Problem]:
    return [withdrawal_problem(entry, advice) for entry in entries if is_closed(held, entry)]

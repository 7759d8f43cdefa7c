"""Which choices wait for staff, and what their decision does."""

from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.problems import Refused
from rulesapp.engine.undoing import check_waiting
from rulesapp.jidian.catalogue import withdrawn
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.sheet.holdings import picked_skills
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.sheet.talents import goes_beyond_suggestions
from rulesapp.jidian.terms import Kind


def needs_approval(book: Rulebook, entry: Entry) -> bool:
    if not book.reviewed:
        return False
    if entry.was:
        return True  # Rewording something bought could turn it into something else.
    if entry.kind == Kind.TALENT:
        group = book.catalogue.talents[entry.key]
        return group.needs_approval or goes_beyond_suggestions(group, picked_skills(entry))
    if entry.kind not in TRAIT_KINDS:
        return False
    trait = book.catalogue.trait(entry.kind, entry.key)
    sphere = book.catalogue.sphere_of(trait, entry.detail)
    return trait.needs_approval or (sphere is not None and sphere.needs_approval)


def with_initial_status(book: Rulebook, entry: Entry) -> Entry:
    """A new choice waits for staff if it needs approval, and is otherwise approved at once."""
    status = Status.WAITING if needs_approval(book, entry) else Status.APPROVED
    return replace(entry, status=status)


def staff_may_set_level(book: Rulebook, entry: Entry) -> bool:
    """Say whether staff may change the level as they approve. A paid price never changes."""
    return (
        entry.kind in TRAIT_KINDS
        and book.catalogue.trait(entry.kind, entry.key).staff_priced
        and entry.level > 0
        and not entry.paid
    )


def approve_item(sheet: Sheet, entry: Entry, *, level: int | None = None) -> Build:
    _check_undecided(sheet.build, entry)
    approved, is_request = replace(entry, status=Status.APPROVED), entry in sheet.build.history
    if level is not None and level != entry.level:
        highest = legality.highest_level(sheet.book, entry)
        name = sheet.book.name(entry)
        if not staff_may_set_level(sheet.book, entry):
            raise Refused("level-range", f"The level of {name} isn't for staff to set.")
        if not 1 <= level <= highest:
            raise Refused("level-range", f"{name} runs from 1 to {highest}.")
        if is_request and level < sheet.held.level(sheet.book.former_slot(entry)):
            raise Refused("level-range", f"{name} is already higher. Decline the request instead.")
        approved = replace(approved, level=level)
    if is_request and (gone := withdrawn.problems_of_taking(sheet.held, approved)):
        raise Refused(gone[0].code, f"{gone[0].message} Decline this, or make an exception.")
    return sheet.build.with_entry_replaced(entry, approved)


def decline_item(build: Build, entry: Entry) -> Build:
    _check_undecided(build, entry)
    return build.with_entry_replaced(entry, replace(entry, status=Status.DECLINED))


def decided_items(book: Rulebook, build: Build) -> list[Entry]:
    """Return a draft's items on which staff may still change their minds."""
    items = () if build.finished else build.creation
    return [entry for entry in items if not entry.waits and needs_approval(book, entry)]


def reconsider_item(book: Rulebook, build: Build, entry: Entry) -> Build:
    if entry not in decided_items(book, build):
        raise Refused("settled", "That decision can no longer be changed.")
    return build.with_entry_replaced(entry, with_initial_status(book, entry))


def _check_undecided(build: Build, entry: Entry) -> None:
    """Staff may change their minds about a draft's item, but not once it has been paid for."""
    if entry not in build.creation or (build.finished and not entry.waits):
        check_waiting(build, entry)

"""Entries in plain words."""

from rulesapp.engine.builds import Entry, Source
from rulesapp.engine.carried import CARRIED_OVER_IN_WORDS, is_carried_over_entry
from rulesapp.engine.experience import opening_pool_change
from rulesapp.engine.refunds import describe_refund
from rulesapp.engine.waivers import describe_waiver
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook
from rulesapp.jidian.sheet.holdings import level_spec, picked_skills
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.text.names import list_in_words


def entry_title(book: Rulebook, entry: Entry) -> str:
    """Name the thing with its level, as in "Dodge 3" or "Secret 2 (Struck off the register)"."""
    if entry.kind in (Kind.REFUND, Kind.WAIVER):
        return describe_entry(book, entry)
    if entry.kind == Kind.EXTRA_HITCHES:
        return "Extra hitches kept for the story"
    if entry.kind in (Kind.ATTRIBUTE, Kind.SKILL):
        return f"{book.name(entry)} {entry.level}"
    if entry.kind == Kind.TALENT and entry.picks:
        picks = list_in_words(map(book.catalogue.skill_name, picked_skills(entry)))
        return f"{book.name(entry)} ({picks})"
    if entry.kind not in TRAIT_KINDS:
        return book.name(entry)
    trait = book.catalogue.trait(entry.kind, entry.key)
    level = f" {entry.level}" if len(trait.levels) > 1 and entry.level else ""
    return f"{trait.name}{level} ({entry.detail})" if entry.detail else f"{trait.name}{level}"


def level_label(book: Rulebook, entry: Entry) -> str:
    if entry.kind not in TRAIT_KINDS or not entry.level:
        return ""
    return level_spec(book.catalogue.trait(entry.kind, entry.key), entry.level).label


def describe_entry(book: Rulebook, entry: Entry) -> str:
    """Return a line of history, such as "Raised Dodge to 3"."""
    if is_carried_over_entry(entry):
        return CARRIED_OVER_IN_WORDS
    if entry.kind == Kind.REFUND:
        return describe_refund(entry, "XP")
    if entry.kind == Kind.WAIVER:
        return describe_waiver(entry)
    if entry.reverses:
        if entry.kind == Kind.AWARD:
            return f"Award reversed, taking back {entry.paid} XP"
        verb = "Undid" if entry.source == Source.CHOSEN else "Reversed"
        return f"{verb} {describe_request(book, entry)}"
    if entry.kind == Kind.AWARD:
        if entry.pool == Pool.OPENING:
            return opening_pool_change(entry, "XP")
        return f"Awarded {-(entry.paid or 0)} XP"
    if entry.kind == Kind.CARRY:
        return "Carried over the rest of the opening pool"
    return _describe_change(book, entry)


def describe_request(book: Rulebook, entry: Entry) -> str:
    """Say what a request or a wish is for."""
    if entry.kind in TRAIT_KINDS and entry.level == 0:
        verb = "buying off" if entry.source == Source.CHOSEN else "the loss of"
        return f"{verb} {book.name(entry)}"
    return entry_title(book, entry)


def _describe_change(book: Rulebook, entry: Entry) -> str:
    name, granted = book.name(entry), entry.source == Source.GRANTED
    if entry.kind in (Kind.ATTRIBUTE, Kind.SKILL):
        return f"{'Set' if granted else 'Raised'} {name} to {entry.level}"
    if entry.level == 0:
        return f"{'Revoked' if granted else 'Bought off'} {name}"
    if entry.was and entry.was != entry.detail:
        return f"Changed “{entry.was}” to {entry_title(book, entry)}"
    if entry.source == Source.SECRET:
        return f"Remembered {entry_title(book, entry)}"
    verb = "Gained" if entry.kind == Kind.HITCH else "Granted" if granted else "Bought"
    return f"{verb} {entry_title(book, entry)}"


def pool_name(book: Rulebook, entry: Entry) -> str:
    return "opening" if entry.pool == Pool.OPENING else ""

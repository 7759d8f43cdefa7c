"""How far a purchase reaches, so that the builder need not price the whole catalogue again.

When in doubt it reaches everything. A property test holds it to what pricing everything finds.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import EntryKey
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import Levelling, xp_price
from rulesapp.jidian.purchases.reversals import undoable_entry
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.holdings import Holdings, moves_free_levels
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.terms import Kind

PRICE_IN = {Creation.unit: cp_price, Levelling.unit: xp_price}


def unaffected_entries(before: Shop, after: Shop) -> frozenset[EntryKey]:
    """After a change of skills or of boons, the others of that kind that stand as they did."""
    if not (isinstance(before, Creation | Levelling) and isinstance(after, type(before))):
        return frozenset()
    book, (old, new) = after.book, (shop.sheet.build for shop in (before, after))
    changed = {*old.creation, *old.history} ^ {*new.creation, *new.history}
    kinds = {entry.kind for entry in changed}
    if kinds not in ({Kind.SKILL}, {Kind.BOON}) or any(moves_free_levels(book, e) for e in changed):
        return frozenset()
    [kind] = kinds
    latest = (
        entry
        for entry in (undoable_entry(old), undoable_entry(new))
        if entry and entry.kind == kind
    )
    reached = {entry.key for entry in (*changed, *latest)}
    circles = _related_entries(book, kind)
    reached = reached.union(*(circles[key] for key in reached))
    low, high = sorted((before.funds, after.funds))
    reached |= {key for key, price in _price_thresholds(after, kind) if low < price <= high}
    return frozenset((kind, key) for key in _self_contained(book, kind) - reached)


def _price_thresholds(shop: Shop, kind: str) -> Iterator[tuple[str, int]]:
    """Where funds pass one of these, something becomes too dear or comes within reach."""
    book, held, price = shop.book, shop.sheet.held, PRICE_IN[shop.unit]
    yield from _opening_prices(book, shop.unit, kind)
    for entry in held.skills.values() if kind == Kind.SKILL else held.of_kind(kind):
        paid = cp_price(held, entry) if shop.unit == Creation.unit else 0
        yield entry.key, price(held, Entry(kind, entry.key, entry.detail, entry.level + 1)) - paid
        # Another of its family costs the difference.
        for key in _related_entries(book, kind)[entry.key] if book.family(entry) else ():
            yield from ((key, price(held, choice)) for choice in _first_steps(book, kind, key))


def _first_steps(book: Rulebook, kind: str, key: str) -> list[Entry]:
    """A skill starts at 1, and a boon at any level."""
    highest = 1 if kind == Kind.SKILL else highest_level(book, Entry(kind, key))
    return [Entry(kind, key, level=level + 1) for level in range(highest)]


@lru_cache(maxsize=64)
def _opening_prices(book: Rulebook, unit: str, kind: str) -> list[tuple[str, int]]:
    """To one who has nothing."""
    choices = (
        choice for key in book.catalogue.by_kind[kind] for choice in _first_steps(book, kind, key)
    )
    return [(choice.key, PRICE_IN[unit](Holdings(book, {}), choice)) for choice in choices]


@lru_cache(maxsize=64)
def _self_contained(book: Rulebook, kind: str) -> frozenset[str]:
    keys = book.catalogue.by_kind[kind]
    return frozenset(key for key in keys if not moves_free_levels(book, Entry(kind, key)))


@lru_cache(maxsize=64)
def _related_entries(book: Rulebook, kind: str) -> dict[str, set[str]]:
    """For each entry, all that need, include or exclude it, at however many removes."""
    specs = book.catalogue.by_kind[kind]
    circles = {key: {key} for key in specs}
    families: dict[str, list[str]] = defaultdict(list)
    for key, spec in specs.items():
        linked = [key, *(to for _, of, to in book.catalogue.references(spec) if of == kind)]
        if family := book.family(Entry(kind, key)):
            linked += families[family]
            families[family].append(key)
        circle = {other for each in linked for other in circles[each]}
        circles |= dict.fromkeys(circle, circle)
    return circles

"""The legal creation from which a sheet is reached for the least XP."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from rulesapp.engine.builds import Entry, Source
from rulesapp.jidian.carried.knapsack import Option, cheapest_choice
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.sheet.budget import cp_price, price_of_levels
from rulesapp.jidian.sheet.holdings import HeldTrait, Holdings
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.terms import Kind

Need = frozenset[Hashable]


@dataclass(frozen=True, slots=True)
class CheapestWay:
    # These are the choices of a draft.
    creation: tuple[Entry, ...]
    xp: int
    # Talent groups can't be bought later, and cost this much more than creation has to spend.
    cp_lacking: int


def cheapest_way(held: Holdings) -> CheapestWay:
    """A rule that the sheet itself breaks is set aside, so that every sheet has an answer."""
    rules = held.book.rules
    # A hitch that can't be taken twice gives its CP once.
    hitches = {held.book.slot(hitch): hitch for hitch in held.of_kind(Kind.HITCH)}.values()
    talents = held.talents
    hitch_cp = -sum(cp_price(held, hitch) for hitch in hitches)
    budget = rules.starting_cp + min(hitch_cp, rules.hitch_cap)
    budget -= sum(cp_price(held, talent) for talent in talents)

    groups = [
        *(_attribute_options(held, entry) for entry in held.of_kind(Kind.ATTRIBUTE)),
        *(_skill_options(held, entry) for entry in held.skills.values()),
        *(_boon_options(held, entry) for entry in held.of_kind(Kind.BOON)),
    ]
    choice = cheapest_choice(_without_broken_needs(list(map(list, groups))), max(0, budget))
    creation = [*(o.created for o in choice if o.created), *hitches, *talents]
    if hitch_cp > rules.hitch_cap:
        creation.append(Entry(Kind.EXTRA_HITCHES))
    return CheapestWay(
        tuple(replace(entry, source=Source.CHOSEN) for entry in creation),
        xp=sum(option.xp for option in choice),
        cp_lacking=max(0, -budget),
    )


def _without_broken_needs(groups: list[list[Option]]) -> list[list[Option]]:
    """Each group's last option is the thing as it stands. What those leave unmet is excused."""
    given = {gift for group in groups for gift in group[-1].gives}
    broken = {need for group in groups for need in group[-1].needs if need.isdisjoint(given)}
    return [
        [replace(o, needs=tuple(n for n in o.needs if n not in broken)) for o in group]
        for group in groups
    ]


def _attribute_at(name: str, level: int) -> Hashable:
    return Kind.ATTRIBUTE, name, level


def _attribute_options(held: Holdings, entry: Entry) -> Iterator[Option]:
    rules, top = held.book.rules, min(entry.level, highest_level(held.book, entry))
    for level in range(top + 1):
        yield Option(
            replace(entry, level=level) if level else None,
            cp=price_of_levels(rules.attribute_cp, 0, level),
            xp=price_of_levels(rules.attribute_xp, level, top),
            gives=frozenset(_attribute_at(entry.key, each) for each in range(1, level + 1)),
        )


def _skill_options(held: Holdings, entry: Entry) -> Iterator[Option]:
    """A language's free levels follow the attribute as it was at creation, which may be lower."""
    book, slot = held.book, held.book.slot(entry)
    rules, skill = book.rules, book.catalogue.skills[entry.key]
    top = min(entry.level, highest_level(book, entry))
    gives = frozenset({(Kind.SKILL, entry.key)})
    needs = (
        Need(_attribute_at(name, 1) for name in skill.attributes),
        *(Need({(Kind.SKILL, key)}) for key in skill.requires),
    )
    giver = skill.free.attribute if skill.free and slot in held.free else ""
    # A language that nobody listed is owed no level, since it may have stayed at a lower one.
    is_listed = entry.source == Source.CARRIED or slot in held.entries
    for free in range(min(top, held.attribute(giver), len(rules.attribute_cp)) + 1):
        for_free = (Need({_attribute_at(giver, free)}),) if free else ()
        for level in range(free, top + 1 if is_listed else free + 1):
            yield Option(
                replace(entry, level=level) if level > free else None,
                cp=price_of_levels(rules.skill_cp, free, level),
                xp=price_of_levels(rules.skill_xp, level, top) if is_listed else 0,
                gives=gives if level else frozenset(),
                needs=for_free + (needs if level > free else ()),
            )


def _boon_options(held: Holdings, entry: Entry) -> Iterator[Option]:
    """A boon may have grown from nothing, a lower level, or a lesser one of its family."""
    price, rate = cp_price(held, entry), held.book.rules.xp_per_cp
    yield Option(None, cp=0, xp=price * rate)
    levels = range(1, min(entry.level, highest_level(held.book, entry)) + 1)
    for start in (*_lesser_kin(held, entry), *(replace(entry, level=n) for n in levels)):
        boon = HeldTrait(held.book.catalogue.boons[start.key], start)
        keys = (start.key, *(effect.boon for effect in boon.effects(effects.Includes)))
        yield Option(
            start,
            cp=cp_price(held, start),
            xp=max(0, price - cp_price(held, start)) * rate,
            gives=frozenset((Kind.BOON, key) for key in keys),
            needs=tuple(
                Need((Kind.BOON, key) for key in effect.boons)
                for effect in boon.effects(effects.Requires)
            ),
        )


def _lesser_kin(held: Holdings, entry: Entry) -> Iterator[Entry]:
    book, family = held.book, held.book.family(entry)
    if not family or sum(book.family(other) == family for other in held.entries.values()) > 1:
        return
    for boon in book.catalogue.boons.values():
        if boon.family == family and boon.key != entry.key and not (boon.withdrawn or boon.detail):
            levels = (Entry(Kind.BOON, boon.key, level=n + 1) for n in range(len(boon.levels)))
            yield from (each for each in levels if cp_price(held, each) < cp_price(held, entry))

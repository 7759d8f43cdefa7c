"""Picking one option from each group, for the least XP within a budget of CP."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from rulesapp.engine.builds import Entry


@dataclass(frozen=True, slots=True)
class Option:
    """One way to come by a thing: `created` is bought with CP, and the rest of it with XP."""

    created: Entry | None
    cp: int
    xp: int
    gives: frozenset[Hashable] = frozenset()
    # A need is met if some chosen option gives any one of its members.
    needs: tuple[frozenset[Hashable], ...] = ()


Groups = Sequence[Sequence[Option]]
Choice = tuple[Option, ...]


def cheapest_choice(groups: Groups, budget: int) -> Choice:
    """Some choice must fit the budget with its needs met.

    Needs seldom matter, so they are ignored at first. Where the best choice leaves one unmet, each
    way to settle it is tried, cheapest first.
    """
    queue: list[tuple[int, int, Choice, Groups]] = []
    order = count()

    def consider(narrowed: Groups) -> None:
        if (choice := _cheapest_ignoring_needs(narrowed, budget)) is not None:
            heappush(queue, (sum(option.xp for option in choice), -next(order), choice, narrowed))

    consider(groups)
    while True:
        _, _, choice, groups = heappop(queue)
        given = {gift for option in choice for gift in option.gives}
        unmet = (need for option in choice for need in option.needs if need.isdisjoint(given))
        if (need := next(unmet, None)) is None:
            return choice
        for narrowed in _ways_to_settle(groups, need):
            consider(narrowed)


def _ways_to_settle(groups: Groups, need: frozenset[Hashable]) -> Iterator[Groups]:
    """Either nothing has the need, or one of the groups meets it."""
    yield [[option for option in group if need not in option.needs] for group in groups]
    for index, group in enumerate(groups):
        if givers := [option for option in group if option.gives & need]:
            yield [*groups[:index], givers, *groups[index + 1 :]]


def _cheapest_ignoring_needs(groups: Groups, budget: int) -> Choice | None:
    # For each amount of CP, this has the least XP so far and the choice that comes to it.
    best: dict[int, tuple[int, Choice]] = {0: (0, ())}
    for group in groups:
        found: dict[int, tuple[int, Choice, Option]] = {}
        for spent, (xp, choice) in best.items():
            for option in group:
                cp, total = spent + option.cp, xp + option.xp
                if cp <= budget and (cp not in found or total < found[cp][0]):
                    found[cp] = total, choice, option
        best, least = {}, None
        for cp in sorted(found):
            total, choice, option = found[cp]
            # Spending more CP is worth it only if it saves XP.
            if least is None or total < least:
                best[cp], least = (total, (*choice, option)), total
    return best[max(best)][1] if best else None

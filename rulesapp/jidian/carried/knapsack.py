"""Picking one option from each group, for the least XP within a budget of CP."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import inf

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
    # Row n has, for each budget, the least XP that the first n groups come to.
    rows: list[list[float]] = [[0] * (budget + 1)]
    for group in groups:
        before, row = rows[-1], [inf] * (budget + 1)
        for option in group:
            cp, xp = option.cp, option.xp
            row[cp:] = [
                best if best <= rest + xp else rest + xp  # noqa: FURB136 (min() is far slower)
                for best, rest in zip(row[cp:], before, strict=False)
            ]
        rows.append(row)
    if rows[-1][budget] == inf:
        return None
    choice: list[Option] = []
    for group in reversed(groups):
        least = rows.pop()[budget]
        fitting = (option for option in group if option.cp <= budget)
        choice.append(next(o for o in fitting if rows[-1][budget - o.cp] + o.xp == least))
        budget -= choice[-1].cp
    return tuple(reversed(choice))

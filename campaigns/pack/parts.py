"""Dividing a long list into documents of their own, each small enough to typeset at once."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

T = TypeVar("T")

# That is about as many as pass one desk, or as one of the staff can keep an eye on.
MOST_IN_A_PART = 150


def even_parts(items: Sequence[T]) -> list[Sequence[T]]:
    """There is always at least one."""
    count = ceil(len(items) / MOST_IN_A_PART) or 1
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


def part_in_words(number: int, count: int, players: Sequence[str]) -> str:
    """Return words such as "Part 2 of 7: Dee to Gil", or "" if the list is in one piece."""
    if count == 1:
        return ""
    named = list(filter(None, players))
    return f"Part {number} of {count}" + (f": {named[0]} to {named[-1]}" if named else "")

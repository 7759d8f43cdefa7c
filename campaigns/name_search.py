"""Finding people and characters by name, in the staff's lists."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rulesapp.text.names import fold_name
from rulesapp.text.ranking import Searchable, rank_items

T = TypeVar("T")


def find_by_name(items: Sequence[T], typed: str, names_of: Callable[[T], Sequence[str]]) -> list[T]:
    """Return, in their order, those whose names hold every word. Failing that, forgive a slip."""
    words = [fold_name(word) for word in typed.split()]

    def holds_every_word(item: T) -> bool:
        return all(any(word in fold_name(name) for name in names_of(item)) for word in words)

    def describe(item: T) -> Searchable:
        name, *others = names_of(item)
        return Searchable(name, aliases=tuple(others))

    return list(filter(holds_every_word, items)) or rank_items(items, typed, describe, strict=True)

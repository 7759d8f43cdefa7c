"""Finding people and characters by name, in the staff's lists."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from rapidfuzz import fuzz, process

from rulesapp.text.names import fold_name
from rulesapp.text.ranking import MOST_WORDS, SHORTEST_LOOSE_WORD, Searchable, rank_items

T = TypeVar("T")

# Ranking is slow, so in a long list only this many of the nearest spellings are ranked.
MOST_RANKED = 50


def find_by_name(items: Sequence[T], typed: str, names_of: Callable[[T], Sequence[str]]) -> list[T]:
    """Return those whose names hold every word. Failing that, forgive a slip.

    They keep their order, except that "Ann" puts Anna before Joanna.
    """
    words = [fold_name(word) for word in typed.split()]
    if not words:
        return list(items)
    spellings = [" ".join(map(fold_name, names_of(item))) for item in items]
    holding = list(enumerate(spellings))
    for word in words:
        holding = [(place, spelling) for place, spelling in holding if word in spelling]

    def starts_midway(item: T) -> bool:
        parts = [fold_name(part) for name in names_of(item) for part in name.split()]
        return not any(part.startswith(words[0]) for part in parts)

    def describe(item: T) -> Searchable:
        name, *others = names_of(item)
        return Searchable(name, aliases=tuple(others))

    if holding:
        return sorted((items[place] for place, _ in holding), key=starts_midway)
    nearest = [items[place] for place in _nearest_places(words, spellings)]
    if found := rank_items(nearest, typed, describe, strict=True):
        return found
    # A slip in a short word can't be told, so "Jon Smith" finds the Smiths.
    longer = " ".join(word for word in typed.split() if len(word) >= SHORTEST_LOOSE_WORD)
    return rank_items(nearest, longer, describe, strict=True) if longer else []


def _nearest_places(words: Sequence[str], spellings: Sequence[str]) -> list[int]:
    scores = Counter[int]()
    for word in words[:MOST_WORDS]:
        for _, score, place in process.extract_iter(word, spellings, scorer=fuzz.partial_ratio):
            scores[place] += round(score)
    return sorted(place for place, _ in scores.most_common(MOST_RANKED))

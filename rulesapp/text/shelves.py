"""Finding words in more text than can be read through for each search.

It forgives what `rulesapp.text.ranking` does, and weighs words in the same way.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from sys import intern
from typing import Generic, Protocol, TypeVar

from rulesapp.text import ranking
from rulesapp.text.ranking import IN_NAME, IN_TEXT
from rulesapp.text.words import split_words, stem_of

# A word earns this for naming the shelf. "ada badger" finds Ada's Badger, but "ada" alone does not.
IN_SHELF_LABEL = 1.5
# A word this long also finds the words that begin with it.
SHORTEST_START = 3
BYTES_A_LETTER, BYTES_A_WORD, BYTES_AN_ITEM = 2, 90, 400
# Thai, Chinese, Japanese and Korean do not set each word apart, so a word is looked for in a run.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u1100-\u11ff\u2e80-\u9fff]")


class Text(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=Text)
# These are the known words that one typed word stands for, and the share that each earns.
Forms = dict[str, float]


class Shelf(Generic[T]):
    """Some items, and which of them hold each word. It never changes, so threads can share it."""

    def __init__(self, items: Iterable[T], label: str = "") -> None:
        self.items, self.label = tuple(items), label
        self._label_words = split_words(label)
        self._in_titles = _positions_by_word(_title_words(item.title) for item in self.items)
        self._in_texts = _positions_by_word(split_words(item.text) for item in self.items)
        letters = sum(len(item.title) + len(item.text) for item in self.items)
        words = len(self._in_titles) + len(self._in_texts)
        # This is roughly how many bytes it takes.
        self.size = (
            BYTES_A_LETTER * letters + BYTES_A_WORD * words + BYTES_AN_ITEM * len(self.items)
        )

    @property
    def words(self) -> tuple[Iterable[str], ...]:
        return self._in_titles, self._in_texts

    def scores(self, typed: Sequence[Forms]) -> Mapping[int, float]:
        """Score, by position, the items that answer to every word."""
        columns = [self._word_scores(forms) for forms in typed]
        if len(columns) == 1 or not any(columns):
            return columns[0]
        floors = [IN_SHELF_LABEL * any(map(f.get, self._label_words)) for f in typed]
        needed = [set(column) for column, floor in zip(columns, floors, strict=True) if not floor]
        totals = dict.fromkeys(set.intersection(*needed) if needed else set().union(*columns), 0.0)
        for column, floor in zip(columns, floors, strict=True):
            totals = {n: total + column.get(n, floor) for n, total in totals.items()}
        return totals

    def _word_scores(self, forms: Forms) -> dict[int, float]:
        scores: dict[int, float] = {}
        # The best way in which an item matches is written last.
        for worth, positions in ((IN_TEXT, self._in_texts), (IN_NAME, self._in_titles)):
            if held := forms.keys() & positions.keys():
                for word in sorted(held, key=lambda word: forms[word]):
                    scores.update(dict.fromkeys(positions[word], worth * forms[word]))
        return scores


class Shelves(Generic[T]):
    """Some shelves, and every word on them."""

    def __init__(self, shelves: Iterable[Shelf[T]]) -> None:
        self.shelves = tuple(shelves)
        self.size = sum(shelf.size for shelf in self.shelves)
        self.words = frozenset[str]().union(*(w for shelf in self.shelves for w in shelf.words))

    def has_any(self, typed: Sequence[Forms]) -> bool:
        return any(not self.words.isdisjoint(forms) for forms in typed)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a query is taken to mean."""

    typed: list[Forms]
    # Each word that nothing has, with those that it is taken to be a slip for.
    slips: dict[str, list[str]]


def read_query(query: str, within: Iterable[Shelves[T]]) -> Reading:
    """Only the words on these shelves count, so spelling help cannot tell of any others."""
    words = ranking.telling_words(query) or split_words(query[: ranking.LONGEST_QUERY])
    known, reading = set[str]().union(*(each.words for each in within)), Reading([], {})
    for word in islice(dict.fromkeys(words), ranking.MOST_WORDS):
        forms = _forms_of(word, known)
        if not forms and len(word) >= ranking.SHORTEST_LOOSE_WORD and not word.isdigit():
            guesses = {each: _forms_of(each, known) for each in ranking.likely_slips(word, known)}
            for guessed in guesses.values():
                for form, share in guessed.items():
                    forms[form] = max(forms.get(form, 0), ranking.GUESSED * share)
            if forms:
                meant = (max(each, key=lambda f: each[f]) for each in guesses.values() if each)
                reading.slips[word] = list(dict.fromkeys(meant))
        reading.typed.append(forms)
    return reading


def _forms_of(word: str, known: set[str]) -> Forms:
    # Stemming is slow, and changes only the end of a word.
    stem = stem_of(word)
    start = word[: max(2, min(3, len(stem) - 1))]
    alike = sorted(each for each in known if each.startswith(start))
    forms: Forms = {}
    if _UNSPACED.search(word):
        forms = {each: ranking.START_OF_WORD for each in known if word in each}
    elif len(word) >= SHORTEST_START and not word.isdigit():
        forms = {each: ranking.START_OF_WORD for each in alike if each.startswith(word)}
    for each in alike:
        if stem_of(each) == stem:
            forms[each] = ranking.SAME_WORD if each == word else ranking.SAME_STEM
    return forms


@lru_cache(maxsize=4096)
def _title_words(title: str) -> list[str]:
    return split_words(title)


def _positions_by_word(texts: Iterable[list[str]]) -> dict[str, tuple[int, ...]]:
    positions = defaultdict(list)
    for position, words in enumerate(texts):
        for word in set(words):
            positions[word].append(position)
    # Many shelves hold the same word, and one copy of it will do.
    return {intern(word): tuple(found) for word, found in positions.items()}

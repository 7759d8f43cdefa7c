"""Ranking any items by how well they match the words that someone typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulesapp.text.words import split_words, stem_of

T = TypeVar("T")

LONGEST_QUERY = 100
MOST_WORDS = 8
# Of the items that only mention the words in their text, when others match better.
MOST_MENTIONS = 5

# What a typed word is worth, by where it is found.
IN_NAME, IN_ALIAS, IN_KEYWORD, IN_LABEL, IN_TEXT = 10, 9, 8, 7, 2
# The share of that which it earns, by how it is found.
SAME_WORD, SAME_STEM, START_OF_WORD, END_OF_WORD, GUESSED = 1.0, 0.9, 0.65, 0.45, 0.6

# Shorter words are one slip away from too many others, and the end of too many.
SHORTEST_LOOSE_WORD = 4
# A word this long is still plain with its first letter wrong, or with two slips.
SHORTEST_LONG_WORD = 7
FILLER = frozenset(
    split_words(
        "a about am an and are at be by can do does for from get good have how i I'm in into is "
        "it many me much my of on or some the to what when who with"
    )
)


class Searchable(NamedTuple):
    """What an item can be found by."""

    name: str
    aliases: tuple[str, ...] = ()
    # The names of its parts.
    labels: tuple[str, ...] = ()
    # Everyday words for it, the most telling first.
    keywords: tuple[str, ...] = ()
    text: str = ""


class _Field(NamedTuple):
    worth: int
    # Each word has a space on both sides, so " word" finds the start of one.
    spaced: str
    stems: frozenset[str]


class _Index(NamedTuple):
    fields: tuple[_Field, ...]
    # What it is worth to type the whole of a name, label or keyword, by its joined stems.
    phrases: dict[str, float]
    # The name without spaces.
    spelling: str
    # Every word outside the text. A slip is taken for one of these.
    words: frozenset[str]


def rank_items(
    items: Iterable[T], query: str, describe: Callable[[T], Searchable], *, strict: bool = False
) -> list[T]:
    """Return the items that match, best first. A blank query keeps them all, in their order.

    `strict` leaves out those that match only in their text, or only some of the words.
    """
    items = list(items)
    if not query.strip():
        return items
    typed = split_words(query[:LONGEST_QUERY])
    words = list(dict.fromkeys(telling_words(query) or typed))
    indexes = [_index_of(describe(item)) for item in items]
    columns = [_word_scores(word, indexes) for word in words[:MOST_WORDS]]
    rows = dict(enumerate(zip(*columns, strict=True)))
    bonuses = _phrase_bonuses(typed, indexes)
    found = [n for n, row in rows.items() if all(row) or bonuses[n] >= IN_LABEL]
    best = [n for n in found if max(rows[n]) > IN_TEXT or bonuses[n]]
    mentions = [n for n in found if n not in best]
    for group in (best, mentions):
        group.sort(key=lambda n: (-sum(rows[n]) - bonuses[n], len(indexes[n].spelling)))
    if not strict:
        best += mentions[:MOST_MENTIONS] if best else mentions or _partial_matches(rows)
    return [items[n] for n in best]


def telling_words(query: str) -> list[str]:
    return [word for word in split_words(query[:LONGEST_QUERY]) if word not in FILLER]


def words_beyond(name: str, query: str) -> str:
    """What is left of the query without filler and the words that the name accounts for."""
    index = _index_of(Searchable(name))
    return " ".join(word for word in telling_words(query) if not _word_score(word, index))


def _partial_matches(rows: dict[int, tuple[float, ...]]) -> list[int]:
    """When nothing has every word: the best of what has half of them outside its text."""
    scores = {
        n: sum(row)
        for n, row in rows.items()
        if 2 * sum(score > IN_TEXT for score in row) >= len(row)
    }
    return sorted(scores, key=lambda n: scores[n], reverse=True)[:MOST_MENTIONS]


def _word_scores(word: str, indexes: Sequence[_Index]) -> list[float]:
    """What the word is worth to each item. Only a word that nothing has is taken for a slip."""
    scores = [_word_score(word, index) for index in indexes]
    if max(scores, default=0) > IN_TEXT or len(word) < SHORTEST_LOOSE_WORD:
        return scores
    # The stemmer leaves "knitter" as it is, so it is also tried as "knitting".
    guesses = {re.sub(r"ers?$", "ing", word)}
    if not any(scores):
        guesses.update(likely_slips(word, set[str]().union(*(index.words for index in indexes))))
    return [
        max([score, *(GUESSED * _word_score(guess, index) for guess in guesses - {word})])
        for score, index in zip(scores, indexes, strict=True)
    ]


def _word_score(word: str, index: _Index) -> float:
    stem, is_long = stem_of(word), len(word) >= SHORTEST_LOOSE_WORD
    best = 0.0
    for worth, spaced, stems in index.fields:
        if stem in stems:
            best = max(best, worth * (SAME_WORD if f" {word} " in spaced else SAME_STEM))
        elif f" {word}" in spaced and (is_long or worth > IN_TEXT):
            best = max(best, worth * START_OF_WORD)
        elif is_long and worth >= IN_ALIAS and f"{word} " in spaced:
            best = max(best, worth * END_OF_WORD)
    return best


def likely_slips(word: str, words: Iterable[str]) -> list[str]:
    """What the word may have been meant for. The likeliest sort of slip that fits is taken."""
    known = sorted(words)
    alike = [each for each in known if each.startswith(word[0])]
    if len(word) == SHORTEST_LOOSE_WORD:
        return _within(1, word, alike)
    # For a slip in a word that is still being typed.
    starts = sorted({each[: len(word) + more] for each in alike for more in (0, 1)})
    if len(word) < SHORTEST_LONG_WORD:
        return _within(1, word, alike) or _within(1, word, starts)
    return (
        _within(1, word, known)
        or _within(1, word, starts)
        or _within(1, stem_of(word), alike)
        or _within(2, word, alike)
    )


def _within(slips: int, word: str, choices: list[str]) -> list[str]:
    """A slip is a letter added, dropped or changed, or two letters swapped."""
    near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips)
    return [choice for choice, _, _ in near]


def _phrase_bonuses(typed: list[str], indexes: Sequence[_Index]) -> list[float]:
    """For typing the whole of a name, label or keyword, or the start of the name."""
    spelling, phrase = "".join(typed), _joined_stems(typed)
    return [
        max(
            index.phrases.get(phrase, 0),
            2 * IN_NAME * (index.spelling == spelling),
            IN_TEXT * index.spelling.startswith(spelling),
        )
        for index in indexes
    ]


@lru_cache(maxsize=4096)
def _index_of(item: Searchable) -> _Index:
    named = (
        (IN_NAME, (item.name,)),
        (IN_ALIAS, item.aliases),
        (IN_KEYWORD, item.keywords),
        (IN_LABEL, item.labels),
    )
    fields, phrases, known = [], dict[str, float](), set[str]()
    for worth, texts in named:
        words = []
        for position, parts in enumerate(map(split_words, texts)):
            # "Lock Picking" is also "lockpicking".
            words += [*parts, "".join(parts)]
            phrases.setdefault(_joined_stems(parts), worth + 1 / (2 + position))
        fields.append(_field_of(worth, words))
        known.update(words)
    fields.append(_field_of(IN_TEXT, split_words(item.text)))
    spelling = "".join(split_words(item.name))
    return _Index(tuple(f for f in fields if f.stems), phrases, spelling, frozenset(known))


def _field_of(worth: int, words: list[str]) -> _Field:
    return _Field(worth, f" {' '.join(words)} ", frozenset(map(stem_of, words)))


def _joined_stems(words: list[str]) -> str:
    return "".join(map(stem_of, words))

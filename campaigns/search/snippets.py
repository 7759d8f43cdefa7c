"""The few words around a match, and a link that scrolls to them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote

from campaigns.search.finding import Hit
from campaigns.search.passages import Passage
from characters.formatting import without_formatting
from rulesapp.text.shelves import Reading
from rulesapp.text.words import split_words

WORDS_BEFORE, WORDS_SHOWN = 5, 16
# A run of letters with no space in it is cut to about this many on each side of a match.
LONGEST_RUN = 100
WORDS_IN_A_LINK = 4
_RUN = re.compile(rf"\S{{1,{LONGEST_RUN}}}")


class Piece(NamedTuple):
    text: str
    is_match: bool


@dataclass(frozen=True, slots=True)
class Result:
    passage: Passage
    about: str
    url: str
    title: list[Piece]
    snippet: list[Piece]


def as_result(hit: Hit, reading: Reading) -> Result:
    passage = hit.passage
    excerpt = _excerpt(passage, reading)
    title, snippet = _pieces(passage.title, reading), _pieces(excerpt.replace("\n", " · "), reading)
    url = passage.place.url
    # A page may word a title in its own way, so only the word that matched is looked for.
    in_title = next((text.strip(punctuation) for text, is_match in title if is_match), "")
    if words := _words_to_scroll_to(excerpt, reading) or in_title:
        # A browser scrolls to a text fragment and marks it. A hyphen means something else there.
        url += f"{'' if '#' in url else '#'}:~:text={quote(words, safe='').replace('-', '%2D')}"
    return Result(passage, "" if hit.about == passage.title else hit.about, url, title, snippet)


def _excerpt(passage: Passage, reading: Reading) -> str:
    """Return the first stretch of the text that has as many of the words as any other."""
    text = passage.text
    runs = list(_RUN.finditer(text))
    if not runs:
        return ""
    matches = {n: found for n, run in enumerate(runs) if (found := _answers(run[0], reading))}

    def words_from(first: int) -> int:
        stretch = range(first, first + WORDS_SHOWN - WORDS_BEFORE)
        return len({word for n in stretch for word in matches.get(n, ())})

    first = max(
        0, min(max(matches, key=words_from, default=0) - WORDS_BEFORE, len(runs) - WORDS_SHOWN)
    )
    shown = runs[first : first + WORDS_SHOWN]
    excerpt = text[shown[0].start() : shown[-1].end()]
    excerpt = without_formatting(excerpt) if passage.is_formatted else excerpt
    lines = "\n".join(filter(None, map(str.strip, excerpt.splitlines())))
    return "… " * (first > 0) + lines + " …" * (shown[-1] is not runs[-1])


def _answers(run: str, reading: Reading) -> list[int]:
    """Return the positions of the typed words that this run of letters answers to."""
    words = _words_in(run)
    return [n for n, forms in enumerate(reading.typed) if not forms.keys().isdisjoint(words)]


_words_in = lru_cache(maxsize=16384)(split_words)


def _pieces(text: str, reading: Reading) -> list[Piece]:
    pieces, end = [], 0
    for run in _RUN.finditer(text):
        if _answers(run[0], reading):
            pieces += [Piece(text[end : run.start()], False), Piece(run[0], True)]
            end = run.end()
    return [*pieces, Piece(text[end:], False)] if text else []


def _words_to_scroll_to(text: str, reading: Reading) -> str:
    for line in text.removesuffix(" …").splitlines():
        runs = line.split()
        for n, run in enumerate(runs):
            if _answers(run, reading):
                return " ".join(runs[n : n + WORDS_IN_A_LINK])
    return ""

"""Finding catalogue entries by the words that people type."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from rulesapp.catalogue.spec import Named

N = TypeVar("N", bound=Named)

_SILENT = re.compile("['\u2019\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


class _Index(NamedTuple):
    """Each text has a space before every word, so " word" finds the start of one."""

    # The name and each alias, without spaces.
    spellings: tuple[str, ...]
    names: str
    labels: str
    summary: str


def search_entries(entries: Iterable[N], query: str) -> list[N]:
    """The entries that match every word, best first. A blank query keeps them all."""
    if not query.strip():
        return list(entries)
    words = _folded_words(query)
    if not words:
        return []
    ranks = ((_match_rank(_index_entry(e), words), e) for e in entries)
    found = [(rank, entry) for rank, entry in ranks if rank is not None]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def _match_rank(index: _Index, words: list[str]) -> tuple[int, int] | None:
    """Lower is better: the whole of a name, the start of one, then by where the words are."""
    typed = "".join(words)
    if typed in index.spellings:
        return 0, index.spellings.index(typed)
    for position, spelling in enumerate(index.spellings):
        if spelling.startswith(typed):
            return 1, position
    places = []
    for word in words:
        # "sword" should find Broadsword, but "art" not every summary that says "start".
        hits = (
            f" {word}" in index.names,
            word in index.names,
            word in index.labels,
            f" {word}" in index.summary,
        )
        if not any(hits):
            return None
        places.append(hits.index(True))
    return 2 + min(places), sum(places)


def _index_entry(entry: Named) -> _Index:
    names = (entry.name, *entry.aliases)
    spellings = tuple("".join(_folded_words(each)) for each in names)
    return _Index(
        spellings,
        _spaced_words(*names),
        _spaced_words(*entry.search_labels),
        _spaced_words(entry.summary),
    )


def _spaced_words(*texts: str) -> str:
    """A hyphenated word is there in parts and in one piece."""
    chunks = [_folded_words(chunk) for text in texts for chunk in text.split()]
    joined = ("".join(chunk) for chunk in chunks if len(chunk) > 1)
    return " " + " ".join((*(word for chunk in chunks for word in chunk), *joined))


def _folded_words(text: str) -> list[str]:
    return _WORD.findall(_SILENT.sub("", unicodedata.normalize("NFKD", text).casefold()))

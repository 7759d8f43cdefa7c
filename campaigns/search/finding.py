"""Searching a member's shelves, and putting what is found in order."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Member
from campaigns.search.passages import Kind, Passage
from campaigns.search.sources import shelves_for
from rulesapp.text.ranking import IN_NAME, IN_TEXT
from rulesapp.text.shelves import Reading, read_query
from rulesapp.text.words import split_words

# Only the best are read again, to see whether they have the words side by side.
READ_AGAIN = 100
KIND_ORDER = {kind: position for position, kind in enumerate(Kind)}


class Hit(NamedTuple):
    score: float
    passage: Passage
    # This is the name of the character that it belongs to, if any.
    about: str


@dataclass(frozen=True, slots=True)
class Findings:
    reading: Reading
    hits: list[Hit]
    # These count every kind, even when the hits are of one.
    counts: Counter[Kind]


def search_campaign(member: Member, query: str, kind: Kind | None = None) -> Findings:
    readable = list(shelves_for(member))
    reading = read_query(query, readable)
    shelves = [shelf for each in readable if each.has_any(reading.typed) for shelf in each.shelves]
    hits = [
        Hit(score, shelf.items[position], shelf.label)
        for shelf in shelves
        for position, score in sorted(shelf.scores(reading.typed).items())
    ]
    counts = Counter(hit.passage.kind for hit in hits)
    hits = sorted((hit for hit in hits if kind in (None, hit.passage.kind)), key=_order)
    words = split_words(query)
    best = (hit._replace(score=hit.score + _bonus(hit.passage, words)) for hit in hits[:READ_AGAIN])
    hits[:READ_AGAIN] = sorted(best, key=_order)
    return Findings(reading, hits, counts)


def _order(hit: Hit) -> tuple[float, int, float, str, str]:
    """The best comes first, and then the latest. Names settle a tie alike on any database."""
    score, passage, about = hit
    age = -passage.when.timestamp() if passage.when else 0
    return -score, KIND_ORDER[passage.kind], age, about, passage.title


def _bonus(passage: Passage, words: list[str]) -> float:
    """This is for typing the whole of a title, or a line of the text as it stands."""
    if split_words(passage.title) == words:
        return IN_NAME
    if len(words) == 1:
        return 0
    is_quoted = f" {' '.join(words)}" in f" {' '.join(split_words(passage.text))}"
    return IN_TEXT * len(words) * is_quoted

"""Attributes that share one label, as in "MT/AG/SM/VG/RS: 2/4/3/2/3"."""

import re

from campaigns.importing.text import labels
from campaigns.importing.text.labels import Field
from campaigns.importing.text.levels import parse_level
from campaigns.importing.text.vocabulary import Vocabulary
from campaigns.tables.tabs import Tab

ATTRIBUTES = "Attributes"
LONGEST_CELL = 100
BETWEEN = re.compile(r"[\s/,;|:=()\[\]*–-]+")


def with_attributes_named(tab: Tab, vocabulary: Vocabulary) -> Tab:
    """Write "MT 2, AG 4" and so on for the numbers in, beside or below such a label."""
    above: dict[int, list[str]] = {}
    rows = [list(row) for row in tab.rows]
    for row in rows:
        beside: list[str] = []
        for c, cell in enumerate(row):
            if not len(vocabulary.attributes) < len(cell) <= LONGEST_CELL:
                continue
            words = [word for word in BETWEEN.split(cell) if word]
            if len(words) < len(vocabulary.attributes):
                continue
            names, numbers = _names_and_rest(words, vocabulary)
            order = names or beside or above.get(c, [])
            if names and not numbers:
                row[c], beside, above[c] = ATTRIBUTES, names, names
            elif len(numbers) == len(order) and all(map(parse_level, numbers)):
                pairs = ", ".join(map(" ".join, zip(order, numbers, strict=True)))
                row[c] = f"{ATTRIBUTES}: {pairs}" if names else pairs
    return tab._replace(rows=rows)


def _names_and_rest(words: list[str], vocabulary: Vocabulary) -> tuple[list[str], list[str]]:
    """There are no names unless the words begin with every attribute, in any order."""
    start = int(labels.field_of(words[0]) == Field.ATTRIBUTES)
    end = start + len(vocabulary.attributes)
    names = [term.name for word in words[start:end] for term in vocabulary.terms_named(word)]
    return (names, words[end:]) if sorted(names) == sorted(vocabulary.attributes) else ([], words)

"""How one rulebook differs from another of the same game, in plain words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from rulesapp.catalogue.spec import Named
from rulesapp.engine.protocol import Rulebook
from rulesapp.games import engine_of, guide_to
from rulesapp.text.phrasing import in_words

HOUSE_RULE = "house rule"
NONE = "none"

What = Literal["added", "changed", "withdrawn", "restored", "removed"]
# A line holds a label, the text before and the text after.
Line = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Difference:
    # This is an entry's kind, or HOUSE_RULE.
    kind: str
    key: str
    name: str
    what: What
    # For an added entry each "before" is empty, and for a removed one each "after".
    lines: tuple[Line, ...] = ()


def rulebook_differences(before: Rulebook, after: Rulebook) -> list[Difference]:
    """House rules come first, then the entries by kind and name."""
    found = list(_house_rule_differences(before, after))
    for kind in after.catalogue.by_kind:
        of_kind = _entry_differences(before, after, kind)
        found += sorted(of_kind, key=lambda each: each.name.casefold())
    return found


def from_the_standard(book: Rulebook) -> list[Difference]:
    engine = engine_of(book.game)
    standard = engine.rulebook(book.catalogue.standard, engine.house_rules(), book.reviewed)
    return rulebook_differences(standard, book)


def _house_rule_differences(before: Rulebook, after: Rulebook) -> Iterator[Difference]:
    for name, field in type(after.rules).model_fields.items():
        was, now = (in_words(getattr(book.rules, name)) for book in (before, after))
        if was != now:
            title = str(field.title)
            yield Difference(HOUSE_RULE, name, title, "changed", ((title, was, now),))


def _entry_differences(before: Rulebook, after: Rulebook, kind: str) -> Iterator[Difference]:
    old, new = before.catalogue.by_kind[kind], after.catalogue.by_kind[kind]
    for key, entry in {**old, **new}.items():
        if key not in old:
            lines = tuple((label, "", text) for label, text in _fields_that_are_set(after, entry))
            yield Difference(kind, key, entry.name, "added", lines)
        elif key not in new:
            lines = tuple((label, text, "") for label, text in _fields_that_are_set(before, entry))
            yield Difference(kind, key, entry.name, "removed", lines)
        elif entry != old[key]:
            lines = tuple(_changed_lines(before, old[key], after, entry))
            if entry.withdrawn != old[key].withdrawn:
                what: What = "withdrawn" if entry.withdrawn else "restored"
                yield Difference(kind, key, entry.name, what, lines)
            elif lines:
                yield Difference(kind, key, entry.name, "changed", lines)


def _changed_lines(before: Rulebook, old: Named, after: Rulebook, new: Named) -> Iterator[Line]:
    if old.name != new.name:
        yield "Name", old.name, new.name
    then, now = _texts_by_label(before, old), _texts_by_label(after, new)
    for label in then | now:
        lost, gained = then[label] - now[label], now[label] - then[label]
        for was, text in zip_longest(lost.elements(), gained.elements(), fillvalue=NONE):
            yield label, was, text


def _fields_that_are_set(book: Rulebook, entry: Named) -> list[tuple[str, str]]:
    said = [*_fields_in_words(book, entry), ("Withdrawn", in_words(entry.withdrawn))]
    return [(label, text) for label, text in said if text not in ("", in_words(False))]


def _fields_in_words(book: Rulebook, entry: Named) -> Iterator[tuple[str, str]]:
    yield "Summary", entry.summary
    yield from guide_to(book.game).particulars(book, entry)
    yield "Other names", in_words(entry.aliases)
    yield "Topic", entry.topic
    yield "Search words", in_words(entry.keywords)


def _texts_by_label(book: Rulebook, entry: Named) -> defaultdict[str, Counter[str]]:
    """The texts are counted, since the same effect twice does twice as much."""
    texts = defaultdict[str, Counter[str]](Counter)
    for label, text in _fields_in_words(book, entry):
        if text:
            texts[label][text] += 1
    return texts

"""How one rulebook differs from another of the same game, in plain words."""

from collections import defaultdict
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
# A label, what it was, and what it is.
Line = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Difference:
    # An entry's kind, or HOUSE_RULE.
    kind: str
    key: str
    name: str
    what: What
    # For an added entry each "before" is empty, and for a removed one each "after".
    lines: tuple[Line, ...] = ()


def rulebook_differences(before: Rulebook, after: Rulebook) -> list[Difference]:
    """House rules first, then the entries by kind and name."""
    found = list(_house_rules(before, after))
    for kind, now in after.catalogue.by_kind.items():
        then = before.catalogue.by_kind[kind]
        of_kind = [
            *(_added_entry(after, entry) for key, entry in now.items() if key not in then),
            *(_removed_entry(before, entry) for key, entry in then.items() if key not in now),
            *(
                _changed_entry(before, then[key], after, entry)
                for key, entry in now.items()
                if key in then and entry != then[key]
            ),
        ]
        noticed = (each for each in of_kind if each.lines or each.what != "changed")
        found += sorted(noticed, key=lambda each: each.name.casefold())
    return found


def from_the_standard(book: Rulebook) -> list[Difference]:
    engine = engine_of(book.game)
    standard = engine.rulebook(book.catalogue.standard, engine.house_rules(), book.reviewed)
    return rulebook_differences(standard, book)


def _house_rules(before: Rulebook, after: Rulebook) -> Iterator[Difference]:
    for name, field in type(after.rules).model_fields.items():
        was, now = (in_words(getattr(book.rules, name)) for book in (before, after))
        if was != now:
            title = str(field.title)
            yield Difference(HOUSE_RULE, name, title, "changed", ((title, was, now),))


def _added_entry(book: Rulebook, entry: Named) -> Difference:
    lines = tuple((label, "", text) for label, text in _worth_saying(book, entry))
    return Difference(entry.kind, entry.key, entry.name, "added", lines)


def _removed_entry(book: Rulebook, entry: Named) -> Difference:
    lines = tuple((label, text, "") for label, text in _worth_saying(book, entry))
    return Difference(entry.kind, entry.key, entry.name, "removed", lines)


def _changed_entry(before: Rulebook, old: Named, after: Rulebook, new: Named) -> Difference:
    then, now = _by_label(before, old), _by_label(after, new)
    lines = [("Name", old.name, new.name)] if old.name != new.name else []
    for label in then | now:
        pairs = zip_longest(
            _without_each(then[label], now[label]), _without_each(now[label], then[label])
        )
        lines += ((label, was or NONE, text or NONE) for was, text in pairs)
    what: What = "changed"
    if old.withdrawn != new.withdrawn:
        what = "withdrawn" if new.withdrawn else "restored"
    return Difference(new.kind, new.key, new.name, what, tuple(lines))


def _worth_saying(book: Rulebook, entry: Named) -> list[tuple[str, str]]:
    said = [*_fields_in_words(book, entry), ("Withdrawn", in_words(entry.withdrawn))]
    return [(label, text) for label, text in said if text not in ("", in_words(False))]


def _fields_in_words(book: Rulebook, entry: Named) -> Iterator[tuple[str, str]]:
    yield "Summary", entry.summary
    yield from guide_to(book.game).particulars(book, entry)
    yield "Other names", in_words(entry.aliases)
    yield "Topic", entry.topic
    yield "Search words", in_words(entry.keywords)


def _by_label(book: Rulebook, entry: Named) -> defaultdict[str, list[str]]:
    texts = defaultdict(list)
    for label, text in _fields_in_words(book, entry):
        if text:
            texts[label].append(text)
    return texts


def _without_each(texts: list[str], others: list[str]) -> list[str]:
    """Counting each, since the same effect twice does twice as much."""
    left = list(texts)
    for other in others:
        if other in left:
            left.remove(other)
    return left

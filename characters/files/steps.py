"""What the choices and the steps of every game are read with."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from characters.files.errors import Unreadable
from characters.files.shape import Stamped
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Entry
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import list_in_words

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def with_stamp(entry: Entry, stamp: Stamped) -> Entry:
    return replace(entry, note=entry.note or stamp.note, reason=stamp.reason, dated=stamp.date)


def each_once(
    place: Place, values: Mapping[str, V], find: Callable[[Place, str], tuple[K, str]]
) -> dict[K, V]:
    """The values by what each name means. `find` gives that, with its proper name."""
    found: dict[K, V] = {}
    first_spelling: dict[K, str] = {}
    for name, value in values.items():
        meaning, proper = find((*place, name), name)
        if (first := first_spelling.setdefault(meaning, name)) != name:
            message = f"{quoted_text(proper)} is listed twice, first as {quoted_text(first)}."
            raise Unreadable.at((*place, name), message)
        found[meaning] = value
    return found


def check_all_five(attributes: Iterable[str], given: Iterable[str]) -> None:
    if missing := [name for name in attributes if name not in set(given)]:
        raise Unreadable.at(
            ("attributes",), f"All five are required. Add {list_in_words(missing)}."
        )

"""What the choices and the steps of every game are read with."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from characters.files.errors import Unreadable
from characters.files.shape import Stamped, Waiver
from rulesapp.builds import Entry
from rulesapp.catalogues import Place
from rulesapp.misfits import quoted, suggestion
from rulesapp.names import listed
from rulesapp.waivers import waiver

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def stamped(entry: Entry, stamp: Stamped) -> Entry:
    return replace(entry, note=entry.note or stamp.note, reason=stamp.reason, dated=stamp.date)


def remarked(entry: Entry, stamp: Stamped) -> Entry:
    """Where nothing is held, a lone note is the reason."""
    noted = stamped(entry, stamp)
    return noted if noted.reason or entry.note else replace(noted, note="", reason=noted.note)


def read_waiver(place: Place, step: Waiver, rules: Mapping[str, str]) -> Entry:
    """`rules` has each rule's words by its id. A step with a note may be of one that has gone."""
    if not (words := step.note or rules.get(step.exception)):
        message = f"{quoted(step.exception)} isn't a rule that can be waived."
        raise Unreadable.at((*place, "exception"), message + suggestion(step.exception, rules))
    return waiver(step.exception, words, ended=step.ended)


def each_once(
    place: Place, values: Mapping[str, V], find: Callable[[Place, str], tuple[K, str]]
) -> dict[K, V]:
    """The values by what each name means. `find` gives that, with its proper name."""
    found: dict[K, V] = {}
    first_spelling: dict[K, str] = {}
    for name, value in values.items():
        meaning, proper = find((*place, name), name)
        if (first := first_spelling.setdefault(meaning, name)) != name:
            message = f"{quoted(proper)} is listed twice, first as {quoted(first)}."
            raise Unreadable.at((*place, name), message)
        found[meaning] = value
    return found


def check_all_five(attributes: Iterable[str], given: Iterable[str]) -> None:
    if missing := [name for name in attributes if name not in set(given)]:
        raise Unreadable.at(("attributes",), f"All five are required. Add {listed(missing)}.")


def labelled(place: Place, label: str, value: V, labels: dict[str, V]) -> None:
    if label in labels:
        raise Unreadable.at((*place, "id"), f"{quoted(label)} is used twice.")
    if label:
        labels[label] = value


def earlier(place: Place, label: str, labels: Mapping[str, V]) -> V:
    if label not in labels:
        message = f"No earlier step has the id {quoted(label)}.{suggestion(label, labels)}"
        raise Unreadable.at(place, message)
    return labels[label]


def is_finished(said: bool | None, *, has_history: bool, tells_of_the_end: bool) -> bool:
    if said is False and tells_of_the_end:
        message = "A draft can't have “created_under” or an “end_creation” step."
        raise Unreadable.at(("finished",), message)
    return has_history or tells_of_the_end if said is None else said

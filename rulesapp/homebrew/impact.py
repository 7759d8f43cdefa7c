"""What a change of rules does to one character."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

from rulesapp.engine.problems import Problem

NO_VALUE = "\N{EN DASH}"


class Number(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Digest:
    """A digest holds all of a sheet that a change of rules can touch."""

    # Each has a key that outlasts a change of name.
    numbers: Mapping[Hashable, Number]
    # These are the kind and key of each catalogue entry that the character has now.
    holds: Set[tuple[str, str]]
    faults: Iterable[Problem]


class Moved(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Impact:
    # These name the changed entries that the character has.
    has: tuple[str, ...] = ()
    moved: tuple[Moved, ...] = ()
    new_faults: tuple[str, ...] = ()
    mended_faults: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return any((self.has, self.moved, self.new_faults, self.mended_faults))

    def less(self, other: "Impact") -> "Impact":
        return Impact(
            tuple(each for each in self.has if each not in other.has),
            tuple(each for each in self.moved if each not in other.moved),
            tuple(each for each in self.new_faults if each not in other.new_faults),
            tuple(each for each in self.mended_faults if each not in other.mended_faults),
        )


def impact_of_change(
    before: Digest, after: Digest, changed: Mapping[tuple[str, str], str]
) -> Impact:
    """`changed` has the name of each changed entry, by its kind and key."""
    was, now = ({p.fault: p.message for p in each.faults} for each in (before, after))
    return Impact(
        has=tuple(name for entry, name in changed.items() if entry in before.holds),
        moved=tuple(_moved_numbers(before.numbers, after.numbers)),
        new_faults=tuple(message for fault, message in now.items() if fault not in was),
        mended_faults=tuple(message for fault, message in was.items() if fault not in now),
    )


def _moved_numbers(
    before: Mapping[Hashable, Number], after: Mapping[Hashable, Number]
) -> Iterable[Moved]:
    for key, (label, _) in {**before, **after}.items():
        old, new = (each[key].value if key in each else NO_VALUE for each in (before, after))
        if old != new:
            yield Moved(label, old, new)

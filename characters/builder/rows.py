"""A row of the builder, in any game. It is plain values, so it can be compared and cached."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple
from zlib import crc32

from characters.comments.threads import ShownComment
from characters.sheet.figures import Figure
from characters.sheet.fragments import Fragment
from characters.sheet.rules import Ref
from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.text.names import fold_name


class Place(StrEnum):
    """One row can be on the page three times, and each place shows a different amount of it."""

    STEP = "step"
    PICKER = "picker"
    ENTRY = "entry"


class Tag(NamedTuple):
    words: str
    css: str = ""


@dataclass(frozen=True, slots=True)
class Lock:
    """Why a control would be refused. One that many rows share is said once, under them."""

    words: str
    is_shared: bool = False


@dataclass(frozen=True, slots=True)
class Dot:
    level: int
    # This is blank where the step's opening sentence gives the price.
    price_words: str = ""
    locked: bool = False


@dataclass(frozen=True, slots=True)
class Dots:
    level: int
    each: tuple[Dot, ...]
    # The prices that were shown go back with the tap, so that no other is charged.
    quote: str
    # The first dot, once it is the only one left, takes the level to 0.
    can_empty: bool = False


@dataclass(frozen=True, slots=True)
class Button:
    """It sends its name and value or, with no name, opens the row's entry in the panel."""

    label: str
    spoken: str
    name: str = ""
    value: str = ""
    price_words: str = ""
    locked: bool = False
    question: str = ""
    # A stepper has this total to show until the server's arrives. Quick taps on it all count.
    total_after: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    ref: Ref
    name: str
    summary: str
    # These go with every tap on the row.
    fields: tuple[tuple[str, str], ...]
    is_held: bool = False
    total: Figure | None = None
    # A total that is only the number of dots is not worth showing twice.
    shows_total: bool = False
    # These are the player's own words, or what the row's level or picks mean.
    words: str = ""
    note: str = ""
    # This is what adding it would do, such as "Dodge 4 → 5".
    change: str = ""
    tags: tuple[Tag, ...] = ()
    dots: Dots | None = None
    buttons: tuple[Button, ...] = ()
    lock: Lock | None = None
    talk: tuple[ShownComment, ...] = ()

    @property
    def needs_two_lines(self) -> bool:
        """On a phone, a long name stands above the dots, or above two wide buttons."""
        is_long = len(self.name) > 22 or max(map(len, self.name.split())) > 11
        return is_long and bool(self.dots or (len(self.buttons) > 1 and not self.total))

    def id_in(self, place: Place) -> str:
        detail = crc32(fold_name(self.ref.detail).encode())
        return f"{place}-{self.ref.kind}-{self.ref.key.lower()}-{detail:x}"

    def fragment(self, place: Place) -> Fragment:
        # A shared lock stands under the list, so it is no reason to send this row again.
        row = replace(self, lock=None) if self.lock and self.lock.is_shared else self
        shown = PlacedRow(row, place, self.id_in(place))
        return Fragment(f"row-{shown.id}", "characters/builder/_row.html", shown, "row")


class PlacedRow(NamedTuple):
    row: Row
    place: Place
    id: str


class Rows(ABC):
    """A game's rows for one character, in one mode of the builder."""

    def __init__(self) -> None:
        self._made: dict[Ref, Row | None] = {}

    @abstractmethod
    def _make_row(self, ref: Ref) -> Row | None:
        """Return None for what the rules don't have, or don't offer to this character."""

    @abstractmethod
    def held(self, step: str) -> list[Ref]: ...

    @abstractmethod
    def offered(self, step: str) -> list[Named]: ...

    @abstractmethod
    def ref_of(self, entry: Entry) -> Ref | None:
        """Return the row that would add a ready-made character's entry."""

    @abstractmethod
    def entry_details(self, ref: Ref) -> Hashable:
        """Return what the game's `entry.html` shows above the entry's rule."""

    @property
    @abstractmethod
    def attributes(self) -> Mapping[str, int]: ...

    def refs_under(self, spec: Named) -> list[Ref]:
        """Return the rows that stand for a catalogue entry in the picker."""
        return [Ref(spec.kind, spec.key)]

    def favoured(self, step: str) -> Iterable[tuple[str, list[Ref]]]:
        """Yield what the character's other choices make worth having, under the reason why."""
        return ()

    def row(self, ref: Ref) -> Row | None:
        """A page asks for a row several times, and it is priced only once."""
        if ref not in self._made:
            self._made[ref] = self._make_row(ref)
        return self._made[ref]

    def rows(self, refs: Iterable[Ref]) -> list[Row]:
        return [row for row in map(self.row, refs) if row]


def shared_locks(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(r.lock.words for r in rows if r.lock and r.lock.is_shared))

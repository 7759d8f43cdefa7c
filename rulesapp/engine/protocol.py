"""What shared code may ask of any game's rules."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, ClassVar, Generic, Protocol

from typing_extensions import TypeVar

from rulesapp.catalogue.entries import NamedEntries
from rulesapp.catalogue.spec import Named, Rules
from rulesapp.engine import undoing
from rulesapp.engine.builds import Build, Entry, Result, Source
from rulesapp.engine.days import GameDays
from rulesapp.engine.experience import Experience
from rulesapp.engine.problems import Problem
from rulesapp.engine.refunds import Refund
from rulesapp.engine.totals import Total
from rulesapp.engine.waivers import Rule
from rulesapp.homebrew.impact import Digest
from rulesapp.registry import PACKAGES

# A catalogue entry's kind and key.
EntryKey = tuple[str, str]


class Rulebook(Protocol):
    game: ClassVar[str]

    @property
    def catalogue(self) -> NamedEntries: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def reviewed(self) -> bool: ...
    def __hash__(self) -> int: ...


class Sheet(Protocol):
    @property
    def book(self) -> Rulebook: ...
    @property
    def build(self) -> Build: ...
    @property
    def creation_balance(self) -> Total: ...
    @property
    def lost_at_creation(self) -> int: ...
    @property
    def xp(self) -> Experience: ...
    @property
    def problems(self) -> list[Problem]: ...
    @property
    def warnings(self) -> list[Problem]: ...
    @property
    def notices(self) -> list[Problem]: ...


B = TypeVar("B", bound=Rulebook, default=Rulebook)
S = TypeVar("S", bound=Sheet, default=Sheet)


class Awarding(Protocol):
    def __call__(
        self, sheet: Any, amount: int, *, reason: str = ..., dated: date | None = ...
    ) -> Build: ...


class Reversing(Protocol):
    def __call__(
        self, sheet: Any, entry: Entry, *, reason: str = ..., source: Source = ...
    ) -> Build: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Engine(Generic[B, S]):
    # The game's words.
    key: str
    name: str
    summary: str
    staff_title: str
    creation_unit: str
    # How it writes experience points, and what it calls those that staff award.
    xp_unit: str
    xp_name: str
    # The link to the builder, once creation has ended.
    growth_label: str

    # Its rules.
    built_in: Callable[[], NamedEntries]
    catalogue: type[NamedEntries]
    house_rules: type[Rules]
    rulebook: Callable[[Any, Any, bool], B]
    evaluate: Callable[[B, Build], S]

    # Creation.
    as_draft: Callable[[B, Build], Build]
    finish: Callable[[S], Build]
    # Tells one choice of creation from another, and outlasts an edit of it.
    slot: Callable[[B, Entry], tuple[str, ...]]

    # The history.
    usual_award: Callable[[B], int]
    award: Awarding
    undoable: Callable[[S], Entry | None]
    reverse: Reversing

    # An entry in words: as a thing held, a thing asked for, a line of history, and its pool.
    title: Callable[[B, Entry], str]
    wanted: Callable[[B, Entry], str]
    describe: Callable[[B, Entry], str]
    pool_name: Callable[[B, Entry], str]

    # A character that comes from other rules.
    recheck: Callable[[Build, B], list[Problem]]
    price_differences: Callable[[Build, B], list[str]]

    # A character whose rules have changed.
    refunds_due: Callable[[S], list[Refund]]
    # Adds a refund's entry to the history with that amount, under the cap.
    refund: Callable[[S, Entry, int], Build]
    waivable: Callable[[S], Iterable[Rule]]
    # All the XP that a rebuild would have to spend.
    earned: Callable[[S], int]

    # The catalogue entries that a character depends on: see `rulesapp.homebrew.needed`.
    named_by: Callable[[B, Entry], Iterable[EntryKey]]
    refers_to: Callable[[B, Named], Iterable[EntryKey]]
    bears_on_everyone: Callable[[B], Iterable[EntryKey]]
    digest: Callable[[S], Digest]

    # What only some games have.
    # The type of `Entry.result` for each kind of entry that has one. It is built from stored JSON.
    result_types: Mapping[str, type[Result]] = field(default_factory=dict)
    award_warnings: Callable[[Mapping[str, int]], list[Problem]] = lambda amounts: []
    within_cap: Callable[[S], Build] = lambda sheet: sheet.build
    # The kinds of entry that staff can't reverse, besides those that they can't in any game.
    irreversible_kinds: Container[str] = ()
    # Whether an entry's roll stands when it is made again, and a reversal that frees that roll.
    keeps_roll: Callable[[Entry], bool] = lambda entry: False
    reverse_and_free: Reversing | None = None
    with_secrets: Callable[[S, Sequence[Entry]], S] | None = None
    # How much staff may choose in secret, and which of the given secrets there is room for.
    secret_allowance: Callable[[S], int] = lambda sheet: 0
    secrets_with_room: Callable[[S, Sequence[Entry]], list[Entry]] = lambda sheet, hidden: [*hidden]
    # Of what an old sheet got for free in play: what its rebuild gets too, and what it does not.
    carry_grants: Callable[[S, S], tuple[list[Entry], list[Entry]]] = lambda old, new: ([], [])
    days: GameDays[S] | None = None

    @property
    def package(self) -> str:
        return PACKAGES[self.key]

    def undo(self, sheet: S, entry: Entry) -> Build:
        """The player's own reversal of their latest purchase."""
        if self.undoable(sheet) != entry:
            raise undoing.not_latest()
        return self.reverse(sheet, entry, source=Source.CHOSEN)

    def reversible(self, build: Build) -> list[Entry]:
        entries = filter(undoing.is_reversible, build.standing)
        return [entry for entry in entries if entry.kind not in self.irreversible_kinds]

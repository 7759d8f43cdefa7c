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
from rulesapp.engine.carried import CarriedSheet, Taken
from rulesapp.engine.days import GameDays
from rulesapp.engine.downtime import Means
from rulesapp.engine.experience import Experience
from rulesapp.engine.problems import Problem
from rulesapp.engine.refunds import Refund
from rulesapp.engine.totals import Total
from rulesapp.engine.waivers import WaivableRule
from rulesapp.homebrew.impact import Digest
from rulesapp.registry import PACKAGES

# A catalogue entry is known by its kind and its key.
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
B_contra = TypeVar("B_contra", bound=Rulebook, contravariant=True)
S_contra = TypeVar("S_contra", bound=Sheet, contravariant=True)


# A game fills each of the next five with a module of the same name.
class Creation(Protocol[B_contra, S_contra]):
    def as_draft(self, book: B_contra, build: Build) -> Build: ...
    def finish_creation(self, sheet: S_contra) -> Build: ...


class Wording(Protocol[B_contra]):
    def entry_title(self, book: B_contra, entry: Entry) -> str: ...
    def describe_request(self, book: B_contra, entry: Entry) -> str: ...
    def describe_entry(self, book: B_contra, entry: Entry) -> str: ...
    def pool_name(self, book: B_contra, entry: Entry) -> str: ...


class Recheck(Protocol[B_contra]):
    """It judges a character that comes from other rules."""

    def problems_under(self, build: Build, book: B_contra) -> list[Problem]: ...
    def price_differences(self, build: Build, book: B_contra) -> list[str]: ...


class Refunds(Protocol[S_contra]):
    def refunds_due(self, sheet: S_contra) -> list[Refund]: ...
    def add_refund(self, sheet: S_contra, entry: Entry, amount: int) -> Build: ...


class Dependencies(Protocol[B_contra]):
    """It names the catalogue entries that a character needs, for `rulesapp.homebrew.needed`."""

    def named_by(self, book: B_contra, entry: Entry) -> Iterable[EntryKey]: ...
    def refers_to(self, book: B_contra, entry: Named) -> Iterable[EntryKey]: ...
    def bears_on_everyone(self, book: B_contra) -> Iterable[EntryKey]: ...


class Awarding(Protocol):
    def __call__(
        self, sheet: Any, amount: int, *, reason: str = ..., dated: date | None = ...
    ) -> Build: ...


class Reversing(Protocol):
    def __call__(
        self, sheet: Any, entry: Entry, *, reason: str = ..., source: Source = ...
    ) -> Build: ...


@dataclass(frozen=True, kw_only=True)
class Awards(Generic[B, S]):
    usual_amount: Callable[[B], int]
    give: Awarding
    # This is all the XP that a rebuild would have to spend.
    xp_earned: Callable[[S], int]
    warnings: Callable[[Mapping[str, int]], list[Problem]] = lambda amounts: []
    forfeit_past_cap: Callable[[S], Build] = lambda sheet: sheet.build


@dataclass(frozen=True, kw_only=True)
class Reversals(Generic[S]):
    undoable_entry: Callable[[S], Entry | None]
    reverse: Reversing
    irreversible_kinds: Container[str] = ()
    # A kept roll stands when its entry is made again, unless staff free it as they reverse.
    keeps_roll: Callable[[Entry], bool] = lambda entry: False
    reverse_and_free_roll: Reversing | None = None

    def undo(self, sheet: S, entry: Entry) -> Build:
        """A player may reverse their own latest purchase, and no other."""
        if self.undoable_entry(sheet) != entry:
            raise undoing.not_latest_refusal()
        return self.reverse(sheet, entry, source=Source.CHOSEN)

    def reversible_entries(self, build: Build) -> list[Entry]:
        entries = filter(undoing.is_reversible, build.standing)
        return [entry for entry in entries if entry.kind not in self.irreversible_kinds]


@dataclass(frozen=True, kw_only=True)
class Secrets(Generic[S]):
    """Staff may choose some entries for a character, which its player does not see."""

    add_to_sheet: Callable[[S, Sequence[Entry]], S]
    allowance: Callable[[S], int]
    within_allowance: Callable[[S, Sequence[Entry]], list[Entry]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Engine(Generic[B, S]):
    key: str
    name: str
    summary: str
    staff_title: str
    creation_unit: str
    # A game may call the points that staff award (`xp_name`) by another name than their unit.
    xp_unit: str
    xp_name: str
    # This labels the link to the builder, once creation has ended.
    growth_label: str

    built_in: Callable[[], NamedEntries]
    catalogue: type[NamedEntries]
    house_rules: type[Rules]
    rulebook: Callable[[Any, Any, bool], B]
    evaluate: Callable[[B, Build], S]
    digest: Callable[[S], Digest]
    # A slot tells one choice of creation from another, and outlasts an edit of it.
    slot: Callable[[B, Entry], tuple[str, ...]]
    waivable_rules: Callable[[S], Iterable[WaivableRule]]
    take_as_it_stands: Callable[[B, CarriedSheet], Taken]
    # This lists what a sheet gives to spend in a downtime that lasts so many weeks.
    downtime_allowance: Callable[[S, int], list[Means]]

    creation: Creation[B, S]
    wording: Wording[B]
    recheck: Recheck[B]
    refunds: Refunds[S]
    dependencies: Dependencies[B]
    awards: Awards[B, S]
    reversals: Reversals[S]

    # Only some games have the rest.
    secrets: Secrets[S] | None = None
    days: GameDays[S] | None = None
    # These are the types of `Entry.result`, by kind of entry. Each is built from stored JSON.
    result_types: Mapping[str, type[Result]] = field(default_factory=dict)
    # This splits an old sheet's free grants into those that its rebuild gets, and the others.
    carry_grants: Callable[[S, S], tuple[list[Entry], list[Entry]]] = lambda old, new: ([], [])

    @property
    def package(self) -> str:
        return PACKAGES[self.key]

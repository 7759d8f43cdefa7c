"""Loads characters for a viewer, leaving out the secret entries that they may not see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Generic, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from typing_extensions import TypeVar

from characters.models import Character, Comment, EntryRow, Phase, State
from rulesapp.engine.builds import Build, Entry, Source, Status
from rulesapp.engine.protocol import B, Engine, Rulebook, S, Sheet
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for

STAFF_PERMISSION = "characters.run_character"
ENTRY_FIELDS = tuple(field.name for field in fields(Entry))
_REVISIONS: QuerySet[Character, Any] = Character.objects.values_list(
    "owner", "revision", "ruleset__version", "purse_opening", "purse_change"
)
_ENTRIES: QuerySet[EntryRow, Any] = EntryRow.objects.values(
    "character", "phase", "hidden_in", *ENTRY_FIELDS
)
# A history of more entries than this takes long enough to load that other writers would notice.
LONG_HISTORY = 1000

_read_ahead: ContextVar[Sequence["LoadedCharacter"]] = ContextVar("read_ahead", default=())

B_co = TypeVar("B_co", bound=Rulebook, default=Rulebook, covariant=True)
S_co = TypeVar("S_co", bound=Sheet, default=Sheet, covariant=True)


@dataclass(frozen=True, eq=False)
class Access:
    """A character, and what one viewer is to it."""

    character: Character
    # This is None when no person is asking, as in a command.
    user: User | None
    # This is False for staff on their own character, whose secrets they may not see.
    as_staff: bool

    @property
    def is_keeper(self) -> bool:
        """Whether the viewer makes the player's choices. Staff do if nobody owns the character."""
        return not self.as_staff or self.character.owner_id is None

    @property
    def must_hand_in(self) -> bool:
        """Whether creation ends with someone else's approval."""
        return self.character.ruleset.reviewed and not self.as_staff

    @property
    def has_staff_copy(self) -> bool:
        return self.as_staff and self.character.engine.secrets is not None

    @property
    def revision(self) -> str:
        """An open page polls with this. It follows the rules, the purse and any visible save."""
        character = self.character
        number = f"s{character.staff_revision}" if self.as_staff else character.revision
        purse = character.purse_opening, character.purse_change
        return _revision_text(number, character.ruleset.version, *purse)

    @property
    def why_frozen(self) -> str:
        """Say why the character's choices can't be changed just now, or return "" if they can."""
        if self.character.archived:
            return "This character is archived. Bring it back to change it."
        if self.character.state == State.RETIRED:
            return f"This character is {self.character.state_in_words.lower()}."
        if self.character.state == State.APPLYING:
            return (
                f"This character is waiting for the {self.character.staff} to accept its history."
            )
        return ""


@dataclass(frozen=True, eq=False)
class LoadedCharacter(Access, Generic[B_co, S_co]):
    """A character with its entries, as one viewer may see them."""

    # The build holds no secrets, so it is the same for every viewer.
    build: Build
    # These are the secret entries. Only staff are given any.
    hidden: tuple[Entry, ...] = ()
    # `with_comments` sets this, so that a page of many characters needs only one query for them.
    prefetched_comments: list[Comment] | None = None

    @property
    def engine(self) -> Engine[B_co, S_co]:
        return cast("Engine[B_co, S_co]", self.character.engine)

    @cached_property
    def book(self) -> B_co:
        return cast("B_co", rulebook_for(self.character.ruleset))

    @cached_property
    def sheet(self) -> S_co:
        return self.engine.evaluate(self.book, self.build)

    @cached_property
    def sheet_with_secrets(self) -> S_co:
        secrets = self.engine.secrets
        return secrets.add_to_sheet(self.sheet, self.hidden) if secrets else self.sheet

    @cached_property
    def comments(self) -> list[Comment]:
        if self.prefetched_comments is not None:
            return self.prefetched_comments
        # Outside a campaign the only comment is the one that turned the character away from it.
        if not (self.character.ruleset.reviewed or self.character.has_news):
            return []
        comments = self.character.comments.filter(ruleset=self.character.ruleset_id)
        return list(comments.select_related("author"))

    def entry(self, entry_id: UUID) -> Entry | None:
        build = self.build
        entries = build.creation + build.history + build.wishes
        return next((entry for entry in entries if entry.id == entry_id), None)


# This type is for code that takes a character of either game.
AnyLoadedCharacter = LoadedCharacter[Any, Any]


def get_access(pk: UUID, user: User, *, lock: bool = False) -> Access:
    """Raise Http404 for anyone but the character's owner and its campaign's staff."""
    if lock:
        # The lock has its own query. A join that waited for it could return outdated rules.
        Character.objects.select_for_update().filter(pk=pk).exists()
    character = get_object_or_404(Character.objects.select_related("ruleset"), pk=pk)
    # The rest of the request reads and shows dates as the character's campaign does.
    timezone.activate(character.ruleset.zone)
    if character.owner_id == user.pk:
        return Access(character, user, as_staff=False)
    # `has_perm` would let any superuser in.
    if STAFF_PERMISSION in user.get_all_permissions(character):
        return Access(character, user, as_staff=True)
    raise Http404


def revision_for_owner(pk: UUID, user: User) -> str | None:
    """Return `Access.revision` at less than half the cost, or None for anyone but the owner."""
    for owner_id, *parts in _REVISIONS.filter(pk=pk):
        if owner_id == user.pk:
            return _revision_text(*parts)
    return None


def _revision_text(number: int | str, rules: UUID, opening: int | None, change: int) -> str:
    return f"{number}-{rules.hex[:8]}-{opening or 0}-{change}"


def lock_if_unchanged(character: Character) -> bool:
    """Lock the character, and return whether it and its rules are still as they were loaded."""
    stored = Character.objects.filter(pk=character.pk, staff_revision=character.staff_revision)
    rules = Ruleset.objects.filter(pk=character.ruleset_id, version=character.ruleset.version)
    return stored.select_for_update().exists() and rules.exists()


def load_character(pk: UUID, user: User) -> LoadedCharacter:
    return with_entries([get_access(pk, user)])[0]


@contextmanager
def editing_character(pk: UUID, user: User) -> Iterator[LoadedCharacter]:
    """Load the character in a transaction, and keep it locked until that transaction ends."""
    with transaction.atomic():
        yield with_entries([get_access(pk, user, lock=True)])[0]


def load_as_staff(
    characters: QuerySet[Character], user: User | None, *, lock: bool = False
) -> list[LoadedCharacter]:
    """Load many characters in three queries. The caller must check that the user is their staff."""
    characters = characters.select_related("ruleset", "owner").prefetch_related("kit")
    if lock:
        # Rows are always locked in one order, so that two awards at once cannot deadlock.
        characters = characters.select_for_update(of=["self"]).order_by("pk")
    return with_entries(
        [Access(c, user, as_staff=user is None or c.owner_id != user.pk) for c in characters]
    )


def with_entries(accesses: Sequence[Access]) -> list[LoadedCharacter]:
    """Load the entries of all these characters in one query."""
    if len(accesses) == 1 and (loaded := _from_read_ahead(accesses[0])):
        return [loaded]
    visible = Q(hidden_in=None)
    if any(each.as_staff for each in accesses):
        visible |= Q(hidden_in__in={each.character.ruleset_id for each in accesses})
    by_character = defaultdict(list)
    for row in _ENTRIES.filter(visible, character__in=[each.character.pk for each in accesses]):
        by_character[row.pop("character")].append(row)
    return [_loaded_from_rows(each, by_character[each.character.pk]) for each in accesses]


@contextmanager
def reading_long_histories_ahead(ids: Sequence[UUID]) -> Iterator[None]:
    """Load them now, so that the block need not do so under the lock, unless they change."""
    long = Character.objects.filter(pk__in=ids, last_position__gt=LONG_HISTORY)
    token = _read_ahead.set(load_as_staff(long, None) if long.exists() else ())
    try:
        yield
    finally:
        _read_ahead.reset(token)


def _from_read_ahead(viewer: Access) -> LoadedCharacter | None:
    def version(character: Character) -> tuple[UUID, int, int]:
        return character.pk, character.staff_revision, character.ruleset_id

    for early in _read_ahead.get():
        if version(early.character) == version(viewer.character):
            hidden = early.hidden if viewer.as_staff else ()
            return LoadedCharacter(
                viewer.character, viewer.user, viewer.as_staff, early.build, hidden
            )
    return None


class OneGame(Generic[B, S]):
    """Loads characters for one game's views, and raises Http404 for those of another game."""

    def __init__(self, engine: Engine[B, S]) -> None:
        self._game = engine.key

    def own(self, loaded: AnyLoadedCharacter) -> LoadedCharacter[B, S]:
        if loaded.character.ruleset.game != self._game:
            raise Http404
        return loaded

    def book(self, ruleset: Ruleset) -> B:
        assert ruleset.game == self._game
        return cast("B", rulebook_for(ruleset))

    def load(self, pk: UUID, user: User) -> LoadedCharacter[B, S]:
        return self.own(load_character(pk, user))

    def with_entries(self, accesses: Sequence[Access]) -> list[LoadedCharacter[B, S]]:
        return list(map(self.own, with_entries(accesses)))

    @contextmanager
    def editing(self, pk: UUID, user: User) -> Iterator[LoadedCharacter[B, S]]:
        with editing_character(pk, user) as loaded:
            yield self.own(loaded)


def with_comments(many: Sequence[LoadedCharacter[B, S]]) -> list[LoadedCharacter[B, S]]:
    """Return copies that hold their comments, which are all read in one query."""
    by_character = defaultdict(list)
    for comment in Comment.objects.select_related("author").filter(
        character__in=[each.character.pk for each in many], ruleset=F("character__ruleset")
    ):
        by_character[comment.character_id].append(comment)
    return [replace(each, prefetched_comments=by_character[each.character.pk]) for each in many]


def _loaded_from_rows(viewer: Access, rows: Iterable[dict[str, Any]]) -> LoadedCharacter:
    character, engine = viewer.character, viewer.character.engine
    phases: dict[str, list[Entry]] = {phase: [] for phase in Phase.values}
    hidden = []
    for row in rows:
        phase, hidden_in = row.pop("phase"), row.pop("hidden_in")
        if hidden_in is None:
            phases[phase].append(_entry_from_row(row, engine))
        elif viewer.as_staff and hidden_in == character.ruleset_id:
            hidden.append(_entry_from_row(row, engine))
    build = Build(
        creation=tuple(phases[Phase.CREATION]),
        history=tuple(phases[Phase.PLAY]),
        wishes=tuple(phases[Phase.WISH]),
        created_under=character.created_under,
    )
    return LoadedCharacter(character, viewer.user, viewer.as_staff, build, tuple(hidden))


def _entry_from_row(row: dict[str, Any], engine: Engine) -> Entry:
    row["picks"], row["dice"] = tuple(row["picks"]), tuple(row["dice"])
    row["status"], row["source"] = Status(row["status"]), Source(row["source"])
    if row["result"] is not None:
        row["result"] = engine.result_types[row["kind"]](**row["result"])
    return Entry(**row)

"""Loading a character for a viewer. What they may not know is dropped here, and nowhere else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Generic, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import F, IntegerField, Q, QuerySet, UUIDField
from django.http import Http404
from django.utils import timezone
from typing_extensions import TypeVar

from characters.compiled import Blank, Compiled
from characters.models import Character, Comment, EntryRow, Phase, State
from rulesapp.builds import Build, Entry, Source, Status
from rulesapp.engine import B, Engine, Rulebook, S, Sheet
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for

STAFF_PERMISSION = "characters.run_character"
ENTRY_FIELDS = tuple(field.name for field in fields(Entry))
_AS_TYPES = {"picks": tuple, "dice": tuple, "status": Status, "source": Source}
_CONVERTED = [(ENTRY_FIELDS.index(name), convert) for name, convert in _AS_TYPES.items()]
_ENTRY_COLUMNS = ("phase", "hidden_in", *ENTRY_FIELDS)

_PK, _RULESET = Blank("pk", UUIDField), Blank("ruleset", IntegerField)
_LOCK = Compiled(lambda: Character.objects.filter(pk=_PK).select_for_update().values_list("pk"))
_CHARACTER = Compiled(lambda: Character.objects.filter(pk=_PK).select_related("ruleset"))
_ENTRIES = Compiled(
    lambda: EntryRow.objects.filter(
        Q(hidden_in=None) | Q(hidden_in=_RULESET), character=_PK
    ).values_list(*_ENTRY_COLUMNS)
)
_COMMENTS = Compiled(
    lambda: Comment.objects.filter(character=_PK, ruleset=_RULESET).select_related("author")
)

B_co = TypeVar("B_co", bound=Rulebook, default=Rulebook, covariant=True)
S_co = TypeVar("S_co", bound=Sheet, default=Sheet, covariant=True)


@dataclass(frozen=True, eq=False)
class Access:
    """A character, and what one viewer is to it."""

    character: Character
    # None for the operator's commands.
    user: User | None
    # Never so on the character that they play themselves.
    as_staff: bool

    @property
    def is_keeper(self) -> bool:
        """Makes the player's choices: the owner, or staff for a character that nobody owns."""
        return not self.as_staff or self.character.owner_id is None

    @property
    def hands_in(self) -> bool:
        """Whether creation ends with someone else's approval."""
        return self.character.ruleset.reviewed and not self.as_staff

    @property
    def has_staff_copy(self) -> bool:
        return self.as_staff and self.character.engine.with_secrets is not None

    @property
    def revision(self) -> str:
        """Changes whenever anything that this viewer can see does."""
        character = self.character
        number = f"s{character.staff_revision}" if self.as_staff else character.revision
        return f"{number}-{character.ruleset.version.hex[:8]}"

    @property
    def cache_key(self) -> str:
        """The same only for viewers who are shown the same. The revision tells staff's apart."""
        character = self.character
        made = character.created_at.timestamp()  # an id can come again, once deleted
        ruleset = character.ruleset
        return f"{character.pk}-{made}-{self.revision}-{ruleset.version}-{ruleset.zone}"

    @property
    def why_frozen(self) -> str:
        """Why the character's choices can't be changed at all just now, if they can't."""
        if self.character.archived:
            return "This character is archived. Bring it back to change it."
        if self.character.state == State.RETIRED:
            return "This character is retired."
        if self.character.state == State.APPLYING:
            return (
                f"This character is waiting for the {self.character.staff} to accept its history."
            )
        return ""


@dataclass(frozen=True, eq=False)
class Loaded(Access, Generic[B_co, S_co]):
    # The same for every viewer. Secrets stand apart in `hidden`, for staff alone.
    build: Build
    hidden: tuple[Entry, ...] = ()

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
        apply = self.engine.with_secrets
        return apply(self.sheet, self.hidden) if apply else self.sheet

    @cached_property
    def comments(self) -> list[Comment]:
        # Outside a campaign the only comment is the one that turned the character away from it.
        if not (self.character.ruleset.reviewed or self.character.has_news):
            return []
        return _COMMENTS.all(pk=self.character.pk, ruleset=self.character.ruleset_id)

    def entry(self, entry_id: UUID) -> Entry | None:
        build = self.build
        entries = build.creation + build.history + build.wishes
        return next((entry for entry in entries if entry.id == entry_id), None)


# Where it makes no difference whose rules they are.
AnyLoaded = Loaded[Any, Any]


def access(pk: UUID, user: User, *, lock: bool = False) -> Access:
    """Anyone but the owner and their campaign's staff is told that there is no such character."""
    if lock and connection.features.has_select_for_update:
        # On its own: a query that waited for the lock would join the rules as they were before.
        _LOCK.rows(pk=pk)
    character = _CHARACTER.first(pk=pk)
    if character is None:
        raise Http404
    # The rest of the request reads and shows dates as the character's campaign does.
    timezone.activate(character.ruleset.zone)
    if character.owner_id == user.pk:
        return Access(character, user, as_staff=False)
    # Not has_perm, which would let any superuser in.
    if STAFF_PERMISSION in user.get_all_permissions(character):
        return Access(character, user, as_staff=True)
    raise Http404


def load(pk: UUID, user: User) -> Loaded:
    return with_entries([access(pk, user)])[0]


@contextmanager
def editing(pk: UUID, user: User) -> Iterator[Loaded]:
    """One short transaction, with the character locked from the reading to the writing."""
    with transaction.atomic():
        yield with_entries([access(pk, user, lock=True)])[0]


def load_as_staff(
    characters: QuerySet[Character], user: User | None, *, lock: bool = False
) -> list[Loaded]:
    """Many characters in two queries, for a caller who has checked that the user is their staff."""
    characters = characters.select_related("ruleset", "owner")
    if lock:
        # Always in one order, so that two awards at once cannot deadlock.
        characters = characters.select_for_update(of=["self"]).order_by("pk")
    return with_entries(
        [Access(c, user, as_staff=user is None or c.owner_id != user.pk) for c in characters]
    )


def with_entries(accesses: Sequence[Access]) -> list[Loaded]:
    if len(accesses) == 1:
        [viewer] = accesses
        secrets_of = viewer.character.ruleset_id if viewer.as_staff else None
        return [_loaded(viewer, _ENTRIES.rows(pk=viewer.character.pk, ruleset=secrets_of))]
    visible = Q(hidden_in=None)
    if any(each.as_staff for each in accesses):
        visible |= Q(hidden_in__in={each.character.ruleset_id for each in accesses})
    rows = EntryRow.objects.filter(visible, character__in=[a.character.pk for a in accesses])
    by_character = defaultdict(list)
    for character_id, *row in rows.values_list("character", *_ENTRY_COLUMNS):
        by_character[character_id].append(row)
    return [_loaded(each, by_character[each.character.pk]) for each in accesses]


class OneGame(Generic[B, S]):
    """Loading for one game's own views, to which another game's character does not exist."""

    def __init__(self, engine: Engine[B, S]) -> None:
        self._game = engine.key

    def own(self, loaded: AnyLoaded) -> Loaded[B, S]:
        if loaded.character.ruleset.game != self._game:
            raise Http404
        return loaded

    def book(self, ruleset: Ruleset) -> B:
        assert ruleset.game == self._game
        return cast("B", rulebook_for(ruleset))

    def load(self, pk: UUID, user: User) -> Loaded[B, S]:
        return self.own(load(pk, user))

    def with_entries(self, accesses: Sequence[Access]) -> list[Loaded[B, S]]:
        return list(map(self.own, with_entries(accesses)))

    @contextmanager
    def editing(self, pk: UUID, user: User) -> Iterator[Loaded[B, S]]:
        with editing(pk, user) as loaded:
            yield self.own(loaded)


def with_comments(many: Sequence[Loaded[B, S]]) -> Sequence[Loaded[B, S]]:
    """Fill in `comments` for all of them in one query."""
    comments = Comment.objects.select_related("author").filter(
        character__in=[each.character.pk for each in many], ruleset=F("character__ruleset")
    )
    for each in many:
        vars(each)["comments"] = [c for c in comments if c.character_id == each.character.pk]
    return many


def _loaded(viewer: Access, rows: Iterable[Sequence[Any]]) -> Loaded:
    character = viewer.character
    phases: dict[str, list[Entry]] = {phase: [] for phase in Phase.values}
    hidden = []
    for phase, hidden_in, *values in rows:
        if hidden_in is None:
            phases[phase].append(_entry(values))
        elif viewer.as_staff and hidden_in == character.ruleset_id:
            hidden.append(_entry(values))
    build = Build(
        creation=tuple(phases[Phase.CREATION]),
        history=tuple(phases[Phase.PLAY]),
        wishes=tuple(phases[Phase.WISH]),
        created_under=character.created_under,
    )
    return Loaded(character, viewer.user, viewer.as_staff, build, tuple(hidden))


def _entry(values: list[Any]) -> Entry:
    for index, convert in _CONVERTED:
        values[index] = convert(values[index])
    return Entry(*values)

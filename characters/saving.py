"""The one gate for writing characters.

Save one inside `characters.loading.editing_character`. For many, work out a `Batch` first.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import asdict, replace
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from characters.comments.telling import tell_of_change
from characters.jobs.progress import PORTION, in_portions
from characters.kit.changes import gear_rows
from characters.loading import ENTRY_FIELDS, Access, LoadedCharacter, load_as_staff, with_entries
from characters.models import Character, EntryRow, Phase, State
from characters.models.play import KitRow
from characters.purse.keeping_in_step import keep_purse_and_kit_in_step
from characters.story import Story
from characters.transfer.room import check_room
from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import B, S
from rulesapp.models import Ruleset
from rulesapp.text.names import list_in_words

FIRST_REVISION = 1
ROWS_AT_ONCE = 1000
# A batch that is outrun by this many rounds of changes takes its chance under the lock.
MOST_ROUNDS = 5

T = TypeVar("T")


class PlacedEntry(NamedTuple):
    phase: Phase
    entry: Entry
    hidden: bool = False


def save_character(
    loaded: LoadedCharacter[B, S],
    *,
    build: Build | None = None,
    hidden: Sequence[Entry] | None = None,
    one_time_key: UUID | None = None,
    **fields: Any,
) -> LoadedCharacter[B, S]:
    """Store what differs from `loaded`, which stays as it was, and return the character as it is.

    `fields` are the character's own. With nothing different, nothing is written.
    """
    build = loaded.build if build is None else _map_entries(build, _with_id)
    hidden = loaded.hidden if hidden is None else tuple(map(_with_id, hidden))
    before = loaded.character
    if fields.get("owner", before.owner_id) is None:
        fields["has_news"] = False  # There is no player to tell.
    is_news = fields.get("has_news", False)
    fields["created_under"] = build.created_under
    fields = {name: value for name, value in fields.items() if getattr(before, name) != value}
    player_sees_it = bool(fields) or build != loaded.build
    if not player_sees_it and hidden == loaded.hidden:
        return loaded

    if "ruleset" not in fields:  # A character that is full can still move.
        had, will_have = (len(b.creation) + len(b.history) for b in (loaded.build, build))
        check_room(loaded, had=had, will_have=will_have)

    character = copy(before)
    for name, value in fields.items():
        setattr(character, name, value)
    after: LoadedCharacter[B, S] = LoadedCharacter(
        character, loaded.user, loaded.as_staff, build, hidden
    )
    keep_purse_and_kit_in_step(loaded, after)
    _write_entries(loaded, after, one_time_key)
    _write_character(after, *fields, player_sees_it=player_sees_it)
    if _may_have_lost_room_for_secrets(loaded, after):
        after = _drop_lapsed_secrets(loaded, after)
    tell_of_change(loaded, after, is_news=is_news)
    return after


def bump_revision(
    loaded: LoadedCharacter[B, S], *, staff_only: bool = False
) -> LoadedCharacter[B, S]:
    """Tell open pages of a change that is stored elsewhere, such as a comment."""
    after = replace(loaded, character=copy(loaded.character))
    _write_character(after, player_sees_it=not staff_only)
    return after


class Batch(Generic[T]):
    """Works something out from each of many characters, so that the lock is held only to save it.

    Call `results` with no lock, and then again with one. It redoes only those that have changed.
    The caller must check that the user is their staff.
    """

    def __init__(
        self,
        characters: QuerySet[Character],
        user: User | None,
        work_out: Callable[[LoadedCharacter], T],
    ) -> None:
        self._characters, self._user, self._work_out = characters, user, work_out
        # Each result is kept with what it was worked out from. Sheets are large, and are let go.
        self._results: dict[UUID, tuple[tuple[object, ...], T]] = {}

    def results(self, *, lock: bool = False) -> dict[UUID, T]:
        """With `lock`, they hold until the transaction ends. Lock the campaign first."""
        if lock:
            # Rows are always locked in one order, so that two awards at once cannot deadlock.
            list(self._characters.select_for_update(of=["self"]).order_by("pk").values_list("pk"))
        for _ in range(MOST_ROUNDS):
            stale = self._stale_ids()
            if lock and self._results and len(stale) > PORTION:
                raise Refused("changed", "Many characters changed just now. Try again.")
            self._redo(stale)
            if lock or len(stale) <= PORTION:
                break
        return {pk: result for pk, (_, result) in self._results.items()}

    def _stale_ids(self) -> list[UUID]:
        """This also forgets any character that no longer belongs."""
        rows = self._characters.values_list("pk", "staff_revision", "owner", "ruleset__version")
        now = {row[0]: row[1:] for row in rows}
        self._results = {pk: kept for pk, kept in self._results.items() if pk in now}
        return [pk for pk in now if pk not in self._results or self._results[pk][0] != now[pk]]

    def _redo(self, ids: Sequence[UUID]) -> None:
        for portion in in_portions(ids, "Working out the sheets"):
            some = Character.objects.filter(pk__in=portion)
            # A row is read before its entries, so a change in between only makes it look stale.
            for loaded in load_as_staff(some, self._user):
                each = loaded.character
                basis = (each.staff_revision, each.owner_id, each.ruleset.version)
                self._results[each.pk] = (basis, self._work_out(loaded))


class Addition(NamedTuple):
    """Entries for the end of a character's history, which leave its traits as they are."""

    character: Character
    entries: tuple[Entry, ...]


def addition_to(loaded: LoadedCharacter, build: Build) -> Addition:
    """Return what the build adds, for `save_additions`. This writes nothing."""
    before, had = loaded.build, len(loaded.build.history)
    entries = build.history[had:]
    if build != before.then(*entries) or any(entry.waits for entry in entries):
        raise ValueError("Only settled entries at the end of a history can be saved in bulk.")
    had += len(before.creation)
    check_room(loaded, had=had, will_have=had + len(entries))
    return Addition(loaded.character, entries)


def save_additions(
    additions: Iterable[Addition],
    *,
    by: User | None,
    one_time_key: UUID | None = None,
    has_news: bool = False,
) -> None:
    """They must be a `Batch`'s locked results, with at most one for each character."""
    rows, by_count = [], defaultdict(list)
    for character, entries in additions:
        by_count[len(entries)].append(character.pk)
        for entry in entries:
            character.last_position += 1
            row = _row_of(character, PlacedEntry(Phase.PLAY, _with_id(entry)))
            row.position, row.author, row.one_time_key = character.last_position, by, one_time_key
            rows.append(row)
    EntryRow.objects.bulk_create(rows, batch_size=ROWS_AT_ONCE)
    for count, ids in by_count.items():
        changed = Character.objects.filter(pk__in=ids)
        changed.update(
            revision=F("revision") + 1,
            staff_revision=F("staff_revision") + 1,
            last_position=F("last_position") + count,
        )
        if has_news:
            changed.exclude(owner=None).update(has_news=True)


@transaction.atomic
def create_character(
    *,
    by: User | None,
    owner: User | None,
    ruleset: Ruleset,
    story: Story,
    build: Build,
) -> Character:
    state = State.APPROVED if build.finished else State.DRAFT
    character = Character.objects.create(owner=owner, ruleset=ruleset, state=state, **story.columns)
    KitRow.objects.bulk_create(gear_rows(character, story.gear))
    empty: LoadedCharacter = LoadedCharacter(character, by, as_staff=owner is None, build=Build())
    return save_character(empty, build=_with_fresh_ids(build)).character


def rows_of_new_character(loaded: LoadedCharacter, *, by: User | None) -> list[EntryRow]:
    """Make an unsaved character ready for `Holding.add_new`, and return its entries in order."""
    character, rows = loaded.character, []
    character.created_under = loaded.build.created_under
    character.revision = character.staff_revision = FIRST_REVISION
    fresh = replace(loaded, build=_with_fresh_ids(loaded.build))
    for position, placed in enumerate(_placed_entries(fresh), start=1):
        row = _row_of(character, placed._replace(entry=_with_id(placed.entry)))
        row.author, row.position = by, position
        rows.append(row)
    character.last_position = len(rows)
    return rows


def _may_have_lost_room_for_secrets(before: LoadedCharacter, after: LoadedCharacter) -> bool:
    """Look only at the player's own choices, so that no reply's timing tells of a secret."""
    secrets = after.engine.secrets
    if not (after.character.ruleset.reviewed and secrets):
        return False
    if before.character.ruleset_id != after.character.ruleset_id:
        return True  # It may have been here before, and have changed while away.
    had = secrets.allowance(before.sheet) if before.build != after.build else 0
    return had > 0 and secrets.allowance(after.sheet) < had


def _drop_lapsed_secrets(
    before: LoadedCharacter[B, S], loaded: LoadedCharacter[B, S]
) -> LoadedCharacter[B, S]:
    """Delete the secrets that no longer fit, and tell staff. The player is shown none of it."""
    character, engine = loaded.character, loaded.engine
    [as_staff_see_it] = with_entries([Access(character, None, as_staff=True)])
    assert engine.secrets
    kept = engine.secrets.within_allowance(loaded.sheet, as_staff_see_it.hidden)
    lapsed = [entry for entry in as_staff_see_it.hidden if entry not in kept]
    if not lapsed:
        return loaded
    character.entries.filter(pk__in=[entry.id for entry in lapsed]).delete()
    names = list_in_words(engine.wording.entry_title(loaded.book, entry) for entry in lapsed)
    lost = [e for e in before.build.creation if e.counts and e not in loaded.build.creation]
    cause = (
        engine.wording.entry_title(loaded.book, lost[0]) if len(lost) == 1 else "what allowed them"
    )
    text = f"These secrets have been dropped, as {character.name} no longer has {cause}: {names}."
    character.staff_notices.create(ruleset=character.ruleset, text=text)
    return replace(loaded, hidden=tuple(kept)) if loaded.as_staff else loaded


def _write_character(loaded: LoadedCharacter, *names: str, player_sees_it: bool) -> None:
    character = loaded.character
    character.staff_revision += 1
    character.revision += player_sees_it
    character.waiting_since = (
        (character.waiting_since or timezone.now()) if _waits_for_staff(loaded) else None
    )
    character.save(
        update_fields=[*names, "revision", "staff_revision", "last_position", "waiting_since"]
    )


def _waits_for_staff(loaded: LoadedCharacter) -> bool:
    character = loaded.character
    if character.archived or not character.ruleset.reviewed:
        return False
    return (
        character.state in (State.SUBMITTED, State.APPLYING)
        or character.has_question
        or (character.state == State.APPROVED and bool(loaded.build.waiting))
    )


def _write_entries(
    before: LoadedCharacter, after: LoadedCharacter, one_time_key: UUID | None
) -> None:
    character = after.character
    old = {placed.entry.id: placed for placed in _placed_entries(before)}
    added, changed = [], []
    for placed in _placed_entries(after):
        was = old.pop(placed.entry.id, None)
        if was == placed:
            continue
        row = _row_of(character, placed)
        # A history entry that is settled or revealed takes effect now, so it moves to the end.
        if was is None or placed.phase == Phase.PLAY:
            character.last_position += 1
            row.position = character.last_position
        if was is None:
            row.author, row.one_time_key = after.user, one_time_key
            added.append(row)
        else:
            changed.append((row, _prepare_update(row, was, placed, after.user)))
    if old:
        character.entries.filter(pk__in=[pk for pk in old if pk]).delete()
    EntryRow.objects.bulk_create(added)
    for row, names in changed:
        row.save(update_fields=names, force_update=True)


def _row_of(character: Character, placed: PlacedEntry) -> EntryRow:
    return EntryRow(
        character=character,
        phase=placed.phase,
        hidden_in=character.ruleset if placed.hidden else None,
        **entry_columns(placed.entry),
    )


def _prepare_update(
    row: EntryRow, was: PlacedEntry, now: PlacedEntry, user: User | None
) -> list[str]:
    """Record on the row who revealed or decided the entry, and return the columns to save."""
    names = [name for name in (*ENTRY_FIELDS, "hidden_in") if name != "id"]
    if now.phase == Phase.PLAY:
        names.append("position")
    if was.hidden:
        row.author = user
        names += ["author", "made_at"]
    if was.entry.status != now.entry.status:
        row.decided_by = None if now.entry.status == Status.WAITING else user
        names.append("decided_by")
    return names


def entry_columns(entry: Entry) -> dict[str, Any]:
    columns = {name: getattr(entry, name) for name in ENTRY_FIELDS}
    columns["result"] = asdict(entry.result) if entry.result else None
    columns["reverses_id"] = columns.pop("reverses")
    return columns


def _placed_entries(loaded: LoadedCharacter) -> Iterator[PlacedEntry]:
    build = loaded.build
    yield from (PlacedEntry(Phase.CREATION, entry) for entry in build.creation)
    yield from (PlacedEntry(Phase.PLAY, entry) for entry in build.history)
    yield from (PlacedEntry(Phase.WISH, entry) for entry in build.wishes)
    yield from (PlacedEntry(Phase.PLAY, entry, hidden=True) for entry in loaded.hidden)


def _with_id(entry: Entry) -> Entry:
    return entry if entry.id else replace(entry, id=uuid4())


def _with_fresh_ids(build: Build) -> Build:
    """A copy shares no id with its original, and its reversals point at its own entries."""
    fresh: dict[UUID | None, UUID] = {entry.id: uuid4() for entry in build.history if entry.id}
    return _map_entries(
        build, lambda e: replace(e, id=fresh.get(e.id), reverses=e.reverses and fresh[e.reverses])
    )


def _map_entries(build: Build, change: Callable[[Entry], Entry]) -> Build:
    return replace(
        build,
        creation=tuple(map(change, build.creation)),
        history=tuple(map(change, build.history)),
        wishes=tuple(map(change, build.wishes)),
    )

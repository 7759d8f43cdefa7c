"""The one gate for writing a character. Call it inside `characters.loading.editing_character`."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import asdict, replace
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from characters.comments import emails
from characters.loading import ENTRY_FIELDS, Access, LoadedCharacter, with_entries
from characters.models import Character, EntryRow, Phase, State
from characters.story import Story
from characters.transfer.room import check_room
from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.protocol import B, S
from rulesapp.models import Ruleset
from rulesapp.text.names import list_in_words

_REWRITTEN = [name for name in ENTRY_FIELDS if name != "id"]


class Placed(NamedTuple):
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
    build = loaded.build if build is None else _with_ids(build)
    hidden = loaded.hidden if hidden is None else _with_entry_ids(hidden)
    before = loaded.character
    if fields.get("owner", before.owner_id) is None:
        fields["has_news"] = False  # there is no player to tell
    fields["created_under"] = build.created_under
    fields = {name: value for name, value in fields.items() if getattr(before, name) != value}
    in_the_open = bool(fields) or build != loaded.build
    if not in_the_open and hidden == loaded.hidden:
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
    _write_entries(loaded, after, one_time_key)
    if _may_have_lost_room_for_secrets(loaded, after):
        after = _without_secrets_that_lapse(loaded, after)
    _write_character(after, *fields, in_the_open=in_the_open)
    emails.send_if_new(before, character)
    return after


def bump_revision(
    loaded: LoadedCharacter[B, S], *, staff_only: bool = False
) -> LoadedCharacter[B, S]:
    """Tell open pages of a change that is stored elsewhere, such as a comment."""
    after = replace(loaded, character=copy(loaded.character))
    _write_character(after, in_the_open=not staff_only)
    return after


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
    character = Character.objects.create(owner=owner, ruleset=ruleset, state=state, **asdict(story))
    empty: LoadedCharacter = LoadedCharacter(character, by, as_staff=owner is None, build=Build())
    return save_character(empty, build=_with_fresh_ids(build)).character


def _may_have_lost_room_for_secrets(before: LoadedCharacter, after: LoadedCharacter) -> bool:
    """It goes by the player's own choices alone, so no answer's timing tells of a secret."""
    secrets = after.engine.secrets
    if not (after.character.ruleset.reviewed and secrets):
        return False
    if before.character.ruleset_id != after.character.ruleset_id:
        return True  # it may have been here before, and have changed while away
    had = secrets.allowance(before.sheet) if before.build != after.build else 0
    return had > 0 and secrets.allowance(after.sheet) < had


def _without_secrets_that_lapse(
    before: LoadedCharacter[B, S], loaded: LoadedCharacter[B, S]
) -> LoadedCharacter[B, S]:
    """Delete them and tell staff. A player's request may cause this, but is shown none of it."""
    character, engine = loaded.character, loaded.engine
    [staffs] = with_entries([Access(character, None, as_staff=True)])
    assert engine.secrets
    kept = engine.secrets.within_allowance(loaded.sheet, staffs.hidden)
    lapsed = [entry for entry in staffs.hidden if entry not in kept]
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


def _write_character(loaded: LoadedCharacter, *names: str, in_the_open: bool) -> None:
    character = loaded.character
    character.staff_revision += 1
    character.revision += in_the_open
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
        row = EntryRow(
            character=character,
            phase=placed.phase,
            hidden_in=character.ruleset if placed.hidden else None,
            **entry_columns(placed.entry),
        )
        # A history entry that is settled or revealed takes effect now, so it moves to the end.
        if was is None or placed.phase == Phase.PLAY:
            character.last_position += 1
            row.position = character.last_position
        if was is None:
            row.author, row.one_time_key = after.user, one_time_key
            added.append(row)
        else:
            changed.append((row, _what_changes(row, was, placed, after.user)))
    if old:
        character.entries.filter(pk__in=[pk for pk in old if pk]).delete()
    EntryRow.objects.bulk_create(added)
    for row, names in changed:
        row.save(update_fields=names, force_update=True)


def _what_changes(row: EntryRow, was: Placed, now: Placed, user: User | None) -> list[str]:
    names = [*_REWRITTEN, "hidden_in"]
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


def _placed_entries(loaded: LoadedCharacter) -> Iterator[Placed]:
    build = loaded.build
    yield from (Placed(Phase.CREATION, entry) for entry in build.creation)
    yield from (Placed(Phase.PLAY, entry) for entry in build.history)
    yield from (Placed(Phase.WISH, entry) for entry in build.wishes)
    yield from (Placed(Phase.PLAY, entry, hidden=True) for entry in loaded.hidden)


def _with_entry_ids(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    return tuple(entry if entry.id else replace(entry, id=uuid4()) for entry in entries)


def _with_ids(build: Build) -> Build:
    return replace(
        build,
        creation=_with_entry_ids(build.creation),
        history=_with_entry_ids(build.history),
        wishes=_with_entry_ids(build.wishes),
    )


def _with_fresh_ids(build: Build) -> Build:
    """A copy's entries are its own, and its reversals point at its own."""
    fresh = {e.id: uuid4() for e in build.history if e.id}

    def renewed(entries: Sequence[Entry]) -> tuple[Entry, ...]:
        return tuple(
            replace(e, id=e.id and fresh.get(e.id), reverses=e.reverses and fresh[e.reverses])
            for e in entries
        )

    return replace(
        build,
        creation=renewed(build.creation),
        history=renewed(build.history),
        wishes=renewed(build.wishes),
    )

"""What staff decide. A decision applies to the version that they were shown, or not at all."""

from collections.abc import Mapping
from uuid import UUID

from campaigns import moves
from campaigns.models import Campaign, Dossier
from campaigns.snapshots import character_version, snapshot
from characters.comments import add_comment
from characters.forms import item_version
from characters.lifecycle import require_unfrozen
from characters.loading import Loaded
from characters.models import State
from characters.saving import save
from rulesapp.builds import Entry
from rulesapp.jidian import approval, creation, secrets
from rulesapp.jidian.sheet import evaluate
from rulesapp.problems import Refused


def approve_items(
    loaded: Loaded, shown: Mapping[UUID, str], *, level: int | None = None, comment: str = ""
) -> Loaded:
    """All of them or none. `shown` has each item's version by its id."""
    sheet = loaded.sheet
    entries = [_as_shown(loaded, entry_id, version) for entry_id, version in shown.items()]
    for entry in entries:
        if not loaded.as_staff and entry.level == 0 and secrets.hides_hitches(sheet, entry):
            # Whether they could approve it would tell them whether secrets remain.
            raise Refused(
                "own-secrets", "On your own character, another Yarn Spinner decides this."
            )
        secrets.check_nothing_hidden(sheet, loaded.hidden, entry)
        sheet = evaluate(loaded.book, approval.approve(sheet, entry, level=level))
    if comment:
        loaded = add_comment(loaded, comment, about=entries[0], from_staff=True)
    return save(loaded, build=sheet.build, has_news=True)


def decline_item(loaded: Loaded, entry_id: UUID, version: str, *, comment: str) -> Loaded:
    entry = _as_shown(loaded, entry_id, version)
    loaded = add_comment(loaded, _needed(comment), about=entry, from_staff=True)
    return save(loaded, build=approval.decline(loaded.build, entry), has_news=True)


def reconsider(loaded: Loaded, entry_id: UUID) -> Loaded:
    require_unfrozen(loaded)
    entry = loaded.entry(entry_id)
    if entry is None or entry.waits:
        return loaded
    return save(loaded, build=approval.reconsider(loaded.book, loaded.build, entry))


def approve_character(loaded: Loaded, version: str, *, comment: str = "") -> Loaded:
    _check_as_shown(loaded, version)
    if comment:
        loaded = add_comment(loaded, comment, about=None, from_staff=True)
    if loaded.character.state == State.APPLYING:
        return moves.accept_history(loaded)
    build = creation.finish(loaded.sheet)
    return save(loaded, build=build, state=State.APPROVED, has_news=True, has_question=False)


def send_back(campaign: Campaign, loaded: Loaded, version: str, *, comment: str) -> Loaded:
    _check_as_shown(loaded, version)
    if loaded.character.state == State.APPLYING:
        return moves.turn_away(campaign, loaded, reason=_needed(comment))
    # A declined item has its own comment, which may be all there is to say.
    if comment or all(entry.counts for entry in loaded.build.creation):
        loaded = add_comment(loaded, _needed(comment), about=None, from_staff=True)
    Dossier.objects.update_or_create(
        campaign=campaign, character=loaded.character, defaults={"last_reviewed": snapshot(loaded)}
    )
    return save(loaded, state=State.SENT_BACK, has_news=True, has_question=False)


def set_retired(loaded: Loaded, retired: bool) -> Loaded:
    if loaded.character.state not in (State.APPROVED, State.RETIRED):
        raise Refused("draft", "Only an approved character can retire.")
    return save(loaded, state=State.RETIRED if retired else State.APPROVED)


def _needed(comment: str) -> str:
    if not comment:
        raise Refused("comment-missing", "Write a comment first, so that the player knows why.")
    return comment


def _as_shown(loaded: Loaded, entry_id: UUID, version: str) -> Entry:
    require_unfrozen(loaded)
    entry = loaded.entry(entry_id)
    if entry is None:
        raise Refused("changed", "The player has dropped this since you were shown it.")
    name = loaded.book.name(entry)
    if not entry.waits:
        row = loaded.character.entries.select_related("decided_by").get(pk=entry_id)
        who = row.decided_by.username if row.decided_by else "someone"
        raise Refused("decided", f"{name} has already been {entry.status}, by {who}.")
    if item_version(entry) != version:
        raise Refused(
            "changed", f"The player has edited {name} since you were shown it. Look again."
        )
    return entry


def _check_as_shown(loaded: Loaded, version: str) -> None:
    character = loaded.character
    if character.archived:
        raise Refused("frozen", "The player has archived this character.")
    if character.state == State.DRAFT:
        raise Refused(
            "changed", f"{character.name} is a draft, and the player has yet to hand it in."
        )
    if character.state not in (State.SUBMITTED, State.APPLYING):
        state = character.get_state_display().lower()
        raise Refused("decided", f"{character.name} has already been {state}.")
    if character_version(loaded) != version:
        message = f"{character.name} has changed since you were shown it. Look again."
        raise Refused("changed", message)

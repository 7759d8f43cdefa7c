"""What staff decide. A decision applies to the version that they were shown, or not at all."""

from contextlib import suppress

from campaigns import moves, rebuilds
from campaigns.models import Campaign, Dossier
from campaigns.snapshots import character_version, snapshot
from characters.comments import add_comment
from characters.loading import Loaded
from characters.models import State
from characters.saving import save
from rulesapp.problems import Refused


def approve_character(loaded: Loaded, version: str, *, comment: str = "") -> Loaded:
    _check_as_shown(loaded, version)
    if comment:
        loaded = add_comment(loaded, comment, about=None, from_staff=True)
    if loaded.character.state == State.APPLYING:
        return moves.accept_history(loaded)
    loaded = rebuilds.caught_up(loaded)
    build = loaded.engine.finish(loaded.sheet)
    approved = save(loaded, build=build, state=State.APPROVED, has_news=True, has_question=False)
    if loaded.character.is_open_rebuild:
        rebuilds.take_over(approved)
    return approved


def send_back(campaign: Campaign, loaded: Loaded, version: str, *, comment: str) -> Loaded:
    _check_as_shown(loaded, version)
    if loaded.character.state == State.APPLYING:
        return moves.turn_away(campaign, loaded, reason=needed(comment))
    # A declined item has its own comment, which may be all there is to say.
    if comment or all(entry.counts for entry in loaded.build.creation):
        loaded = add_comment(loaded, needed(comment), about=None, from_staff=True)
    # So that the player can spend it. A pool that has shrunk has to wait until they make room.
    with suppress(Refused):
        loaded = rebuilds.caught_up(loaded)
    Dossier.objects.update_or_create(
        campaign=campaign, character=loaded.character, defaults={"last_reviewed": snapshot(loaded)}
    )
    return save(loaded, state=State.SENT_BACK, has_news=True, has_question=False)


def set_retired(loaded: Loaded, retired: bool) -> Loaded:
    if loaded.character.state not in (State.APPROVED, State.RETIRED):
        raise Refused("draft", "Only an approved character can retire.")
    return save(loaded, state=State.RETIRED if retired else State.APPROVED)


def needed(comment: str) -> str:
    if not comment:
        raise Refused("comment-missing", "Write a comment first, so that the player knows why.")
    return comment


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

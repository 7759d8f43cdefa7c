"""What staff decide. A decision applies to the version that they were shown, or not at all."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import UUID

from campaigns.corrections import rebuilds
from campaigns.games import campaign_games
from campaigns.members import moves
from campaigns.models import Dossier
from campaigns.news.decisions import tell_of_turning_away
from campaigns.review.snapshots import character_version, take_snapshot
from characters.comments.threads import add_comment
from characters.loading import LoadedCharacter
from characters.models import State
from characters.saving import save_character
from rulesapp.engine import experience
from rulesapp.engine.builds import Status
from rulesapp.engine.experience import AWARD
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import Sheet
from rulesapp.engine.waivers import WAIVER


@dataclass(frozen=True, slots=True)
class Remark:
    """What staff typed and chose beside an item, and the version of it that they were shown."""

    version: str
    text: str = ""
    level: int | None = None


def sheet_on_approval(loaded: LoadedCharacter, version: str) -> Sheet:
    """Return the sheet with the XP that approval would leave it. Nothing is saved."""
    _check_as_shown(loaded, version)
    engine, book = loaded.engine, loaded.book
    if loaded.character.state == State.APPLYING:
        return engine.evaluate(book, engine.awards.forfeit_past_cap(loaded.sheet))
    build = loaded.build
    if loaded.character.is_open_rebuild:
        build = rebuilds.build_on_approval(loaded)
    return engine.evaluate(book, engine.creation.finish_creation(engine.evaluate(book, build)))


def approve_character(loaded: LoadedCharacter, version: str, *, comment: str) -> LoadedCharacter:
    _check_as_shown(loaded, version)
    if comment:
        loaded = add_comment(loaded, comment, about=None, from_staff=True)
    if loaded.character.state == State.APPLYING:
        return moves.accept_history(loaded)
    if loaded.character.is_open_rebuild:
        return rebuilds.approve_rebuild(loaded)
    build = loaded.engine.creation.finish_creation(loaded.sheet)
    return save_character(loaded, build=build, state=State.APPROVED, has_news=True)


def send_back(
    loaded: LoadedCharacter, version: str, *, comment: str, remarks: Mapping[UUID, Remark]
) -> LoadedCharacter:
    _check_as_shown(loaded, version)
    campaign = loaded.character.ruleset.campaign
    if loaded.character.state == State.APPLYING:
        text = f"{campaign.name} did not accept this history: {require_comment(comment)}"
        tell_of_turning_away(campaign, loaded.character, comment)
        return add_comment(moves.take_out(campaign, loaded), text, about=None, from_staff=True)
    loaded = save_remarks(loaded, remarks)
    # A comment on an item, declined or not, may be all there is to say.
    is_explained = any(remark.text for remark in remarks.values()) or not all(
        entry.counts for entry in loaded.build.creation
    )
    if comment or not is_explained:
        loaded = add_comment(loaded, require_comment(comment), about=None, from_staff=True)
    # The player can then spend what was earned meanwhile. A pool that has shrunk must wait.
    with suppress(Refused):
        loaded = save_character(loaded, build=rebuilds.build_with_pool_updated(loaded))
    dossier = Dossier.get_or_unsaved(campaign, loaded.character)
    dossier.last_reviewed = take_snapshot(loaded)
    dossier.save()
    return save_character(loaded, state=State.SENT_BACK, has_news=True)


def save_remarks(loaded: LoadedCharacter, remarks: Mapping[UUID, Remark]) -> LoadedCharacter:
    """Save what was typed and chosen beside items that go on waiting."""
    for entry_id, remark in remarks.items():
        entry = loaded.entry(entry_id)
        if remark.text:
            loaded = add_comment(loaded, remark.text, about=entry, from_staff=True)
        if entry and entry.waits and remark.level not in (None, entry.level):
            set_item_level = campaign_games()[loaded.engine.key].set_item_level
            loaded = set_item_level(loaded, entry_id, remark)
    return loaded


def why_no_opening_pool(loaded: LoadedCharacter) -> str:
    if loaded.why_frozen or not loaded.build.finished:
        return loaded.why_frozen
    if rebuilds.open_rebuilds(loaded.character).exists():
        return "A rebuild is open, and has the opening pool."
    if loaded.build.carried_over:
        return "It was carried over as it stood, with what it had earned."
    if any(entry.kind not in (AWARD, WAIVER) for entry in loaded.build.history):
        remedy = "Grant a rebuild, and raise that one's pool."
        if loaded.character.owner_id is None:
            remedy = f"Award the {loaded.engine.xp_unit} instead."
        return f"Its sheet has changed since creation ended. {remedy}"
    return ""


def set_opening_pool(loaded: LoadedCharacter, amount: int, *, reason: str) -> LoadedCharacter:
    """A pool is spent before approval, so a character that was finished too soon is reopened."""
    if why_not := why_no_opening_pool(loaded):
        raise Refused("finished", why_not)
    build = loaded.build
    if not build.finished:
        build = experience.set_opening_pool(build, amount, reason=reason)
        return save_character(loaded, build=build)
    if amount == experience.opening_pool(build):
        return loaded
    draft = loaded.engine.creation.as_draft(loaded.book, build)
    approved = tuple(replace(entry, status=Status.APPROVED) for entry in draft.creation)
    draft = replace(draft, creation=approved, history=build.history)
    draft = experience.set_opening_pool(draft, amount, reason=reason)
    return save_character(loaded, build=draft, state=State.DRAFT, has_news=True)


def require_comment(comment: str) -> str:
    if not comment:
        raise Refused("comment-missing", "Write a comment first, so that the player knows why.")
    return comment


def _check_as_shown(loaded: LoadedCharacter, version: str) -> None:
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

"""What a character's keeper can do with it as a whole."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction

from characters import limits
from characters.lifecycle.own_rules import ruleset_to_take_away
from characters.loading import Access, LoadedCharacter, load_character
from characters.models import Character, State
from characters.portraits.storing import save_portrait, stored_picture
from characters.saving import create_character, save_character
from rulesapp.engine.builds import Build, Status
from rulesapp.engine.problems import Refused
from rulesapp.engine.waivers import without_waivers
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for


def require_keeper(viewer: Access) -> None:
    if not viewer.is_keeper:
        raise PermissionDenied


def require_staff(viewer: Access) -> None:
    if not viewer.as_staff:
        raise PermissionDenied


def require_unfrozen(viewer: Access) -> None:
    if viewer.why_frozen:
        raise Refused("frozen", viewer.why_frozen)


def build_once_finished(loaded: LoadedCharacter) -> Build:
    """A character that is handed in keeps its build until staff approve it."""
    require_unfrozen(loaded)
    build = loaded.build
    if build.finished:
        return build
    if loaded.sheet.problems:
        raise Refused.because(loaded.sheet.problems[0])
    if loaded.must_hand_in:
        return build
    # On the campaign's own character, staff approve what they have chosen by finishing it.
    for entry in build.waiting:
        build = build.with_entry_replaced(entry, replace(entry, status=Status.APPROVED))
    return loaded.engine.creation.finish_creation(loaded.engine.evaluate(loaded.book, build))


def finish_creation(loaded: LoadedCharacter) -> LoadedCharacter:
    """End creation or, in a campaign, hand the character in."""
    build = build_once_finished(loaded)
    if loaded.build.finished:
        return loaded
    if loaded.must_hand_in:
        return save_character(loaded, state=State.SUBMITTED, has_news=False)
    return save_character(loaded, build=build, state=State.APPROVED)


def can_reopen(loaded: LoadedCharacter) -> bool:
    if loaded.book.reviewed:
        return loaded.character.state == State.SUBMITTED
    return loaded.build.finished and not without_waivers(loaded.build).history


def reopen_draft(loaded: LoadedCharacter) -> LoadedCharacter:
    """Take a submission back, or undo a finish that no XP has followed."""
    require_keeper(loaded)
    require_unfrozen(loaded)
    if loaded.character.state == State.DRAFT:
        return loaded
    if not can_reopen(loaded):
        raise Refused("finished", "This character can no longer go back to being a draft.")
    if loaded.book.reviewed:
        return save_character(loaded, state=State.DRAFT)
    return save_character(
        loaded, build=loaded.engine.creation.as_draft(loaded.book, loaded.build), state=State.DRAFT
    )


@transaction.atomic
def create_copy(loaded: LoadedCharacter, *, owner: User) -> Character:
    """Make a draft with the choices made at creation. XP, approval and secrets stay behind."""
    original, ruleset = loaded.character, loaded.character.ruleset
    if loaded.book.reviewed:
        choices = loaded.engine.creation.as_draft(loaded.book, loaded.build)
        standard = Ruleset.standard_one(ruleset.game)
        ruleset = ruleset_to_take_away(loaded.book, choices, house_rules_of=standard)
    suffix = " (copy)"
    story = replace(original.story, name=original.name[: limits.NAME - len(suffix)] + suffix)
    build = loaded.engine.creation.as_draft(rulebook_for(ruleset), loaded.build)
    made = create_character(by=owner, owner=owner, ruleset=ruleset, story=story, build=build)
    return save_portrait(load_character(made.pk, owner), stored_picture(original)).character

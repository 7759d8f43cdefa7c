"""What staff decide on one item. It applies to the version that they were shown, or not at all."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from campaigns.review.decisions import Remark, require_comment
from characters.comments.threads import add_comment
from characters.forms import item_version
from characters.jidian.loading import LoadedCharacter
from characters.lifecycle.changes import require_unfrozen
from characters.saving import save_character
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused
from rulesapp.jidian.purchases import approval
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.sheet.sheet import evaluate


def approve_items(loaded: LoadedCharacter, remarks: Mapping[UUID, Remark]) -> LoadedCharacter:
    """Approve all of them or none, each with its comment and at the level chosen for it."""
    sheet = loaded.sheet
    items = [
        (_entry_as_shown(loaded, pk, remark.version), remark) for pk, remark in remarks.items()
    ]
    for entry, remark in items:
        if not loaded.as_staff and entry.level == 0 and secrets.hides_hitches(sheet, entry):
            # Whether they could approve it would tell them whether secrets remain.
            raise Refused(
                "own-secrets", "On your own character, another Yarn Spinner decides this."
            )
        secrets.check_nothing_hidden(sheet, loaded.hidden, entry)
        sheet = evaluate(loaded.book, approval.approve_item(sheet, entry, level=remark.level))
        if remark.text:
            loaded = add_comment(loaded, remark.text, about=entry, from_staff=True)
    return save_character(loaded, build=sheet.build, has_news=True) if items else loaded


def set_item_level(loaded: LoadedCharacter, entry_id: UUID, remark: Remark) -> LoadedCharacter:
    """The item goes on waiting, at a level that staff could approve it at."""
    entry = _entry_as_shown(loaded, entry_id, remark.version)
    build = approval.approve_item(loaded.sheet, entry, level=remark.level)
    approved = next(e for e in build.creation + build.history if e.id == entry_id)
    return save_character(
        loaded, build=build.with_entry_replaced(approved, replace(approved, status=entry.status))
    )


def decline_item(
    loaded: LoadedCharacter, entry_id: UUID, version: str, *, comment: str
) -> LoadedCharacter:
    entry = _entry_as_shown(loaded, entry_id, version)
    loaded = add_comment(loaded, require_comment(comment), about=entry, from_staff=True)
    return save_character(loaded, build=approval.decline_item(loaded.build, entry), has_news=True)


def reconsider_item(loaded: LoadedCharacter, entry_id: UUID) -> LoadedCharacter:
    require_unfrozen(loaded)
    entry = loaded.entry(entry_id)
    if entry is None or entry.waits:
        return loaded
    return save_character(loaded, build=approval.reconsider_item(loaded.book, loaded.build, entry))


def _entry_as_shown(loaded: LoadedCharacter, entry_id: UUID, version: str) -> Entry:
    require_unfrozen(loaded)
    entry = loaded.entry(entry_id)
    if entry is None:
        raise Refused("changed", "The player has dropped this since you were shown it.")
    name = loaded.book.name(entry)
    if not entry.waits:
        row = loaded.character.entries.get(pk=entry_id)
        who = loaded.character.ruleset.campaign.player_names().get(row.decided_by_id, "someone")
        raise Refused("decided", f"{name} has already been {entry.status}, by {who}.")
    if item_version(entry) != version:
        raise Refused(
            "changed", f"The player has edited {name} since you were shown it. Look again."
        )
    return entry

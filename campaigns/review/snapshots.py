"""Records a character as staff read it at the desk, to tell later what has changed."""

import json
from dataclasses import dataclass
from os.path import commonprefix

from campaigns.corrections import rebuilds
from characters.builder.story_form import STORY_LABELS
from characters.forms import fingerprint
from characters.kit.lines import belongings_of
from characters.loading import LoadedCharacter
from characters.models import State
from characters.purse.ledger import balance_of, wealth_of
from rulesapp.engine.builds import Entry

# It holds each thing's label and text, under a key that stays the same when the thing is edited.
Snapshot = dict[str, list[str]]

READ_BY_STAFF = ("name", "concept", "background")
CONTEXT_LENGTH = 80


@dataclass(frozen=True, slots=True)
class TextChange:
    label: str
    before: str
    after: str


def take_snapshot(loaded: LoadedCharacter) -> Snapshot:
    story = {part: [STORY_LABELS[part], getattr(loaded.character, part)] for part in READ_BY_STAFF}
    chosen = {
        "/".join(loaded.engine.slot(loaded.book, entry)): ["", _title_with_note(loaded, entry)]
        for entry in loaded.build.creation
        if entry.counts
    }
    bought = {
        str(entry.id): ["History", loaded.engine.wording.describe_entry(loaded.book, entry)]
        for entry in loaded.build.standing
        # An award by this campaign's own staff is no news to them, and must not void a verdict.
        if entry.key or loaded.build.finished
    }
    return story | _belongings(loaded) | chosen | bought


def _belongings(loaded: LoadedCharacter) -> Snapshot:
    """Approving a character approves these too."""
    held = belongings_of(loaded)
    is_as_it_starts = balance_of(loaded) == wealth_of(loaded).starting
    return {
        "gear": ["Gear", loaded.character.gear],
        "arms": ["Weapons and armor", "; ".join(f"{it.name} ({it.numbers})" for it in held.arms)],
        "purse": ["Purse", "" if is_as_it_starts else held.purse],
    }


def changes_between(before: Snapshot, after: Snapshot) -> list[TextChange]:
    nothing = ["", ""]
    pairs = ((before.get(key, nothing), after.get(key, nothing)) for key in after | before)
    changed = ((new[0] or old[0], old[1], new[1]) for old, new in pairs if old[1] != new[1])
    return [TextChange(label, *_cut_to_the_difference(old, new)) for label, old, new in changed]


def _cut_to_the_difference(old: str, new: str) -> tuple[str, str]:
    """A long text is cut to the part that changed, with a little on either side."""
    start = max(0, _common_prefix_length(old, new) - CONTEXT_LENGTH)
    end = max(0, _common_prefix_length(old[start:][::-1], new[start:][::-1]) - CONTEXT_LENGTH)
    before, after = (
        "…" * bool(start) + t[start : len(t) - end] + "…" * bool(end) for t in (old, new)
    )
    return before, after


def _common_prefix_length(one: str, other: str) -> int:
    return len(commonprefix([one, other]))  # noqa: RUF071


def character_version(loaded: LoadedCharacter) -> str:
    """The version changes with what a verdict would judge, and with nothing else."""
    shown: list[object] = []
    if loaded.character.state in (State.SUBMITTED, State.APPLYING):
        shown = [take_snapshot(loaded), loaded.sheet.creation_balance.value]
        if loaded.character.is_open_rebuild:
            carry = rebuilds.carry_over(loaded)
            shown += [carry.carried_in_words, carry.left_behind_in_words]
    return fingerprint(json.dumps(shown, sort_keys=True))


def _title_with_note(loaded: LoadedCharacter, entry: Entry) -> str:
    words = loaded.engine.wording.entry_title(loaded.book, entry)
    return f"{words}: {entry.note}" if entry.note else words

"""A character as staff read it at the desk: for telling what has changed since."""

import json
from dataclasses import dataclass

from characters.forms import STORY_LABELS, fingerprint
from characters.loading import Loaded
from rulesapp.builds import Entry
from rulesapp.jidian.wording import title

# What each thing is called, and what it says, by a key that outlasts edits.
Snapshot = dict[str, list[str]]

READ_BY_STAFF = ("name", "concept", "background", "gear")


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    before: str
    after: str


def snapshot(loaded: Loaded) -> Snapshot:
    story = {part: [STORY_LABELS[part], getattr(loaded.character, part)] for part in READ_BY_STAFF}
    chosen = {
        "/".join(loaded.book.slot(entry)): ["", _words(loaded, entry)]
        for entry in loaded.build.creation
        if entry.counts
    }
    bought = {
        str(entry.id): ["With XP", _words(loaded, entry)]
        for entry in loaded.build.standing
        if entry.key
    }
    return story | chosen | bought


def changes(before: Snapshot, after: Snapshot) -> list[Change]:
    nothing = ["", ""]
    pairs = ((before.get(key, nothing), after.get(key, nothing)) for key in after | before)
    return [Change(new[0] or old[0], old[1], new[1]) for old, new in pairs if old[1] != new[1]]


def character_version(loaded: Loaded) -> str:
    shown = [snapshot(loaded), loaded.sheet.cp.left]
    return fingerprint(json.dumps(shown, sort_keys=True))


def item_version(entry: Entry) -> str:
    return fingerprint(repr((entry.key, entry.detail, entry.level, entry.picks, entry.note)))


def _words(loaded: Loaded, entry: Entry) -> str:
    words = title(loaded.book, entry)
    return f"{words}: {entry.note}" if entry.note else words

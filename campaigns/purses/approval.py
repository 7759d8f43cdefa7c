"""Weapons and armor at the desk. A decision applies to the version that staff were shown."""

import json
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from campaigns.models.news import Topic
from campaigns.news.telling import tell_player
from campaigns.review.decisions import require_comment
from campaigns.review.forms import APPROVE, DECLINE
from characters.comments.threads import ShownComment, Subject, add_comment, thread_about
from characters.forms import fingerprint
from characters.kit.changes import decide_kit_row, taken_off
from characters.kit.lines import item_numbers
from characters.lifecycle.changes import require_unfrozen
from characters.loading import LoadedCharacter
from characters.models.play import KitRow, KitStatus
from rulesapp.engine.problems import Refused


class WaitingItem(NamedTuple):
    row: KitRow
    numbers: str
    version: str
    comments: tuple[ShownComment, ...]


def waiting_items(loaded: LoadedCharacter) -> list[WaitingItem]:
    rows = (row for row in loaded.character.kit_rows if row.status == KitStatus.WAITING)
    return [
        WaitingItem(
            row, item_numbers(loaded.book, row.item), kit_version(row), thread_about(loaded, row.pk)
        )
        for row in rows
    ]


def kit_version(row: KitRow) -> str:
    return fingerprint(json.dumps(taken_off(row.item), sort_keys=True))


def decide(
    loaded: LoadedCharacter, item_id: UUID, *, verdict: str, version: str, text: str
) -> None:
    require_unfrozen(loaded)
    character = loaded.character
    if (row := character.kit.filter(pk=item_id).first()) is None:
        raise Refused("changed", "The player has parted with this since you were shown it.")
    if row.status != KitStatus.WAITING:
        raise Refused("decided", f"{row} has already been {row.status}.")
    if kit_version(row) != version:
        raise Refused(
            "changed", f"The player has edited {row} since you were shown it. Look again."
        )
    if text or verdict != APPROVE:
        add_comment(loaded, require_comment(text), about=Subject(row.pk, str(row)), from_staff=True)
    if verdict in (APPROVE, DECLINE):
        decide_kit_row(row, KitStatus.APPROVED if verdict == APPROVE else KitStatus.DECLINED)
        words = f"“{row}” is {row.status} for {character.name}."
        tell_player(
            character, Topic.DECISION, words, reverse("characters:kit", args=[character.pk])
        )

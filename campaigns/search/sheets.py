"""A character's story, entries and comments as passages, for its player or for staff."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign
from campaigns.search.passages import Kind, Passage, PassageShelf, Place, page_query
from characters.history.views import LINES_ON_A_PAGE
from characters.models import Character, Comment, EntryRow, Phase
from characters.models.comment import StaffNotice
from rulesapp.engine.builds import Entry, Status
from rulesapp.engine.protocol import Rulebook
from rulesapp.games import engine_of
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.shelves import Shelf

ENTRY_COLUMNS = (
    *("character", "phase", "position", "hidden_in", "reverses__position", "status"),
    *("kind", "key", "detail", "level", "picks_json", "paid", "note", "reason", "was", "replaces"),
)
COUNTING = (Status.APPROVED, Status.WAITING)


def sheet_shelves(
    campaign: Campaign, ids: Collection[UUID], *, as_staff: bool
) -> dict[UUID, PassageShelf]:
    """No sheet is worked out, and what a player may not know is never read for them."""
    ruleset, book = campaign.ruleset, rulebook_for(campaign.ruleset)
    visible = Q(hidden_in=None) | Q(hidden_in=ruleset) if as_staff else Q(hidden_in=None)
    entries = EntryRow.objects.filter(visible, character__in=ids).exclude(phase=Phase.WISH)
    # Few rows have picks, and decoding every row's would be slow.
    entries = entries.annotate(picks_json=Cast("picks", TextField()))
    rows = defaultdict(list)
    for row in entries.values_list(*ENTRY_COLUMNS, named=True):
        rows[row.character].append(row)
    talk = defaultdict(list)
    for comment in Comment.objects.filter(character__in=ids, ruleset=ruleset):
        talk[comment.character_id].append(_comment_passage(comment, as_staff=as_staff))
    if as_staff:
        for notice in StaffNotice.objects.filter(character__in=ids, ruleset=ruleset):
            place = Place("campaign_character:dossier", (notice.character_id,))
            passage = Passage(Kind.SECRETS, "Notice for staff", place, text=notice.text)
            talk[notice.character_id].append(passage)
    return {
        each.pk: Shelf(
            [
                *_story_passages(each),
                *_holding_passages(book, each.pk, rows[each.pk]),
                *_reason_passages(book, each.pk, rows[each.pk]),
                *talk[each.pk],
            ],
            each.name,
        )
        for each in campaign.characters.filter(pk__in=ids)
    }


def _story_passages(character: Character) -> Iterator[Passage]:
    sheet = Place("characters:sheet", (character.pk,))
    yield Passage(Kind.CHARACTERS, "Character", sheet, character.name, character.concept)
    for caption, text in (("Background", character.background), ("Own notes", character.notes)):
        if text:
            yield Passage(Kind.CHARACTERS, caption, sheet, text=text, is_formatted=True)


def _holding_passages(book: Rulebook, pk: UUID, rows: list[Any]) -> Iterator[Passage]:
    """Yield the latest word on each thing that the character has, has had or has asked for."""
    undone = {row.reverses__position for row in rows}
    latest: dict[tuple[str, str], Any] = {}
    for row in rows:
        if row.hidden_in:
            place = Place("campaign_character:dossier", (pk,))
            text = f"{row.note}\n{row.reason}".strip()
            yield Passage(Kind.SECRETS, "Secret", place, _title_of(book, row), text)
        elif row.key and row.position not in undone and row.reverses__position is None:
            if row.status in COUNTING:
                was = latest.pop((row.replaces or row.key, row.was or row.detail), row)
                # Raising a level does not repeat what the player first wrote about it.
                latest[row.key, row.detail] = row if row.note else row._replace(note=was.note)
            else:
                latest.setdefault((row.key, row.detail), row)
    sheet, history = Place("characters:sheet", (pk,)), Place("characters:history", (pk,))
    for row in latest.values():
        if title := _title_of(book, row):
            if row.status in COUNTING and row.level:
                yield Passage(Kind.SHEETS, "Sheet", sheet, title, row.note)
            elif row.phase == Phase.PLAY:
                yield Passage(Kind.SHEETS, "History", history, title, row.note)


def _reason_passages(book: Rulebook, pk: UUID, rows: list[Any]) -> Iterator[Passage]:
    history = [row for row in rows if row.phase == Phase.PLAY and not row.hidden_in]
    given = set()
    for newer, row in enumerate(reversed(history)):
        if row.reason and row.reason not in given:
            given.add(row.reason)
            place = Place("characters:history", (pk,), page_query(newer, LINES_ON_A_PAGE))
            yield Passage(Kind.SHEETS, "History", place, text=row.reason)


def _title_of(book: Rulebook, row: Any) -> str:
    return _title(book, row.kind, row.key, row.detail, row.level, row.picks_json, row.paid)


@lru_cache(maxsize=4096)
def _title(
    book: Rulebook, kind: str, key: str, detail: str, level: int, picks: str, paid: int
) -> str:
    """Only what names something in the rules has one. Everyone has attributes and awards."""
    engine, entry = (
        engine_of(book.game),
        Entry(kind, key, detail, level, tuple(json.loads(picks)), paid=paid),
    )
    is_named = any(engine.dependencies.named_by(book, entry))
    return engine.wording.entry_title(book, entry) if is_named else ""


def _comment_passage(comment: Comment, *, as_staff: bool) -> Passage:
    pk = comment.character_id
    place = (
        Place("campaign_character:dossier", (pk,))
        if as_staff
        else Place("characters:builder", (pk, "build", "review"))
    )
    caption = "Comment from staff" if comment.from_staff else "Player's comment"
    return Passage(Kind.COMMENTS, caption, place, "", comment.text, comment.made_at, True)

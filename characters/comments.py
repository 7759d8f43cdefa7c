"""The talk between a player and staff."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from characters.loading import Loaded
from characters.models import Comment
from characters.saving import save, touch
from rulesapp.builds import Entry
from rulesapp.engine import B, S
from rulesapp.problems import Refused


@dataclass(frozen=True, slots=True)
class Said:
    who: str
    from_staff: bool
    text: str
    when: datetime
    # What the writer is, if staff.
    title: str = ""
    about: str = ""


def said(loaded: Loaded, comment: Comment, *, with_subject: bool = False) -> Said:
    who = comment.author.username if comment.author else "Someone"
    about = comment.about if with_subject else ""
    title = loaded.engine.staff_title if comment.from_staff else ""
    return Said(who, comment.from_staff, comment.text, comment.made_at, title, about)


def thread(loaded: Loaded, entry_id: UUID | None) -> tuple[Said, ...]:
    return tuple(
        said(loaded, comment) for comment in loaded.comments if comment.entry_id == entry_id
    )


def whole_talk(loaded: Loaded, *, leaving_out: Container[UUID | None] = ()) -> list[Said]:
    comments = (comment for comment in loaded.comments if comment.entry_id not in leaving_out)
    return [said(loaded, comment, with_subject=True) for comment in comments]


def add_comment(
    loaded: Loaded[B, S], text: str, *, about: Entry | None, from_staff: bool
) -> Loaded[B, S]:
    character = loaded.character
    if not (character.ruleset.reviewed or from_staff):
        raise Refused("no-campaign", "Outside a campaign there is nobody to write to.")
    entry_id = about.id if about else None
    last = loaded.comments[-1] if loaded.comments else None
    if last and (last.author, last.entry_id, last.text) == (loaded.user, entry_id, text):
        return loaded
    Comment.objects.create(
        character=character,
        ruleset=character.ruleset,
        entry_id=entry_id,
        about=loaded.engine.wanted(loaded.book, about) if about else "",
        author=loaded.user,
        from_staff=from_staff,
        text=text,
    )
    return save(touch(loaded), has_news=from_staff, has_question=not from_staff)

"""The talk between a player and staff."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from characters.comments.telling import tell_of_comment
from characters.loading import LoadedCharacter
from characters.models import Comment
from characters.saving import bump_revision, save_character
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import B, S


@dataclass(frozen=True, slots=True)
class ShownComment:
    """A comment as a page shows it. It is a value, so that a fragment can be compared."""

    who: str
    from_staff: bool
    text: str
    when: datetime
    # This is the game's word for staff, if the writer is one of them.
    title: str = ""
    about: str = ""
    awaits_answer: bool = False


class Subject(NamedTuple):
    """Something to talk about that is no entry, such as the result of a downtime action."""

    id: UUID
    words: str


def _comment_as_shown(
    loaded: LoadedCharacter, comment: Comment, *, about: str = ""
) -> ShownComment:
    who = comment.author.username if comment.author else "Someone"
    title = loaded.engine.staff_title if comment.from_staff else ""
    when, awaits = comment.made_at, comment.awaits_answer
    return ShownComment(who, comment.from_staff, comment.text, when, title, about, awaits)


def thread_about(loaded: LoadedCharacter, entry_id: UUID | None) -> tuple[ShownComment, ...]:
    comments = (comment for comment in loaded.comments if comment.entry_id == entry_id)
    return tuple(_comment_as_shown(loaded, comment) for comment in comments)


def all_comments_shown(
    loaded: LoadedCharacter, *, leaving_out: Container[UUID | None] = ()
) -> list[ShownComment]:
    comments = (comment for comment in loaded.comments if comment.entry_id not in leaving_out)
    return [_comment_as_shown(loaded, comment, about=comment.about) for comment in comments]


def add_comment(
    loaded: LoadedCharacter[B, S], text: str, *, about: Entry | Subject | None, from_staff: bool
) -> LoadedCharacter[B, S]:
    character = loaded.character
    if not (character.ruleset.reviewed or from_staff):
        raise Refused("no-campaign", "Outside a campaign there is nobody to write to.")
    entry_id = about.id if about else None
    last = loaded.comments[-1] if loaded.comments else None
    if last and (last.author, last.entry_id, last.text) == (loaded.user, entry_id, text):
        return loaded
    comment = Comment.objects.create(
        character=character,
        ruleset=character.ruleset,
        entry_id=entry_id,
        about=_words_for(loaded, about),
        author=loaded.user,
        from_staff=from_staff,
        text=text,
        awaits_answer=not from_staff,
    )
    if not from_staff:
        return save_character(bump_revision(loaded), has_news=False, has_question=True)
    tell_of_comment(character, comment)
    _questions_answered(loaded, about).update(awaits_answer=False)
    return save_character(
        bump_revision(loaded), has_news=True, has_question=_open_questions(loaded).exists()
    )


def answer_questions(loaded: LoadedCharacter[B, S], text: str) -> LoadedCharacter[B, S]:
    """Send what staff wrote in the shared box, under each `Subject` that the player asked about."""
    asked = _questions_answered(loaded, None).exclude(entry_id=None)
    subjects = [
        Subject(pk, words)
        for pk, words in dict(asked.values_list("entry_id", "about")).items()
        if pk and loaded.build.finished and loaded.entry(pk) is None
    ]
    if not subjects:
        return add_comment(loaded, text, about=None, from_staff=True)
    _questions_answered(loaded, None).update(awaits_answer=False)
    for subject in subjects:
        loaded = add_comment(loaded, text, about=subject, from_staff=True)
    return loaded


def set_questions_aside(loaded: LoadedCharacter[B, S]) -> LoadedCharacter[B, S]:
    _open_questions(loaded).update(awaits_answer=False)
    return save_character(loaded, has_question=False)


def _words_for(loaded: LoadedCharacter, about: Entry | Subject | None) -> str:
    if isinstance(about, Entry):
        return loaded.engine.wording.describe_request(loaded.book, about)
    return about.words if about else ""


def _open_questions(loaded: LoadedCharacter) -> QuerySet[Comment]:
    character = loaded.character
    return character.comments.filter(ruleset=character.ruleset_id, awaits_answer=True)


def _questions_answered(
    loaded: LoadedCharacter, about: Entry | Subject | None
) -> QuerySet[Comment]:
    """An item that waits has a comment box of its own. Every other question shares one box."""
    if about:
        return _open_questions(loaded).filter(entry_id=about.id)
    with_own_box = () if loaded.why_frozen else loaded.build.waiting
    return _open_questions(loaded).exclude(entry_id__in=[entry.id for entry in with_own_box])

"""Turns what staff decide and write into news. `characters` calls these through the settings."""

from collections.abc import Iterator

from django.conf import settings
from django.urls import reverse
from django.utils.text import Truncator

from campaigns.models import STAFF_ROLES, Campaign, Member
from campaigns.models.news import News, Topic
from campaigns.news.telling import Tiding, save_news, tell_player, tell_players
from characters.loading import LoadedCharacter
from characters.models import Character, Comment, State
from rulesapp.engine.builds import Status
from rulesapp.text.names import first_few_in_words, tidy_line

LONGEST_QUOTE = 200


def tell_of_change(before: LoadedCharacter, after: LoadedCharacter, *, is_news: bool) -> None:
    was, character = before.character, after.character
    if is_news and character.owner_id != (after.user and after.user.pk):
        tell_players(
            Tiding(character, Topic.DECISION, words, link)
            for words, link in _describe_change(before, after)
        )
    if was.has_news and not character.has_news:
        unread = News.objects.filter(character=character, topic=Topic.DECISION, is_read=False)
        unread.update(is_read=True)
    if settings.MAIL_ENABLED and character.waiting_since and not was.waiting_since:
        _tell_staff_of_wait(character)


def tell_of_comment(character: Character, comment: Comment) -> None:
    if character.owner_id in (None, comment.author_id):
        return
    about = f" about {comment.about}" if comment.about else ""
    words = f"The {character.staff} wrote to {character.name}{about}: {_quote(comment.text)}"
    entry_id = comment.entry_id
    action = character.downtime_actions.filter(pk=entry_id).first() if entry_id else None
    link = action.downtime.url_for_player(character.pk) if action else _review_page(character)
    tell_player(character, Topic.DECISION, words, link)


def tell_of_turning_away(campaign: Campaign, character: Character, comment: str) -> None:
    """The character is about to leave the campaign, so its player is told in person."""
    news = News(campaign=campaign, user_id=character.owner_id, topic=Topic.DECISION)
    news.words = f"The history of {character.name} was not accepted: {_quote(comment)}"
    news.link = _review_page(character)
    save_news([news])


def _describe_change(before: LoadedCharacter, after: LoadedCharacter) -> Iterator[tuple[str, str]]:
    """Yield words and a link. The builds hold no secrets, so neither can these."""
    was, character = before.character, after.character
    name, review = character.name, _review_page(character)
    if character.rebuild_of_id and not was.rebuild_of_id:
        yield f"You may rebuild {name}. The new draft is open.", character.get_absolute_url()
    elif character.state != was.state and character.state == State.DRAFT:
        yield f"The {character.staff} have opened {name} as a draft.", review
    elif character.state != was.state:
        yield f"{name} has been {character.state_in_words.lower()}.", review
    elif before.build != after.build:
        yield from _describe_entries(before, after)


def _describe_entries(before: LoadedCharacter, after: LoadedCharacter) -> Iterator[tuple[str, str]]:
    character, wording, build = after.character, after.engine.wording, after.build
    history = reverse("characters:history", args=[character.pk])
    waited = {entry.id for entry in before.build.waiting}
    decided = [e for e in build.creation + build.history if e.id in waited and not e.waits]
    for status in (Status.APPROVED, Status.DECLINED):
        if items := [
            wording.describe_request(after.book, e) for e in decided if e.status == status
        ]:
            words = f"{status.capitalize()} for {character.name}: {first_few_in_words(items)}."
            yield words, history if build.finished else _review_page(character)
    if not decided:
        known = {entry.id for entry in before.build.history}
        added = [wording.describe_entry(after.book, e) for e in build.history if e.id not in known]
        words = f"The {character.staff} have changed {character.name}"
        yield f"{words}: {first_few_in_words(added)}." if added else f"{words}.", history


def _tell_staff_of_wait(character: Character) -> None:
    staff = Member.objects.filter(campaign__ruleset=character.ruleset_id, role__in=STAFF_ROLES)
    words = f"{character.name} is waiting for a {character.engine.staff_title}."
    save_news(
        News(
            campaign_id=member.campaign_id,
            user_id=member.user_id,
            character=character,
            topic=Topic.DESK,
            words=words,
            link=reverse("campaigns:desk", args=[member.campaign.slug]),
        )
        for member in staff.select_related("campaign")
        if member.user_id != character.owner_id
    )


def _quote(text: str) -> str:
    return f"“{Truncator(tidy_line(text)).chars(LONGEST_QUOTE)}”"


def _review_page(character: Character) -> str:
    return reverse("characters:builder", args=[character.pk, "build", "review"])

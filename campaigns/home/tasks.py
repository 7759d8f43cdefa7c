"""What one member must do, and by when. It is worked out afresh, and nothing is stored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse

from campaigns.downtime.opening import next_step
from campaigns.downtime.spending import current_downtime, what_is_left
from campaigns.models import Member
from campaigns.models.downtime import Downtime
from campaigns.review.queue import count_waiting
from characters.loading import Access, LoadedCharacter, with_entries
from characters.models import Character, State


class Task(NamedTuple):
    words: str
    action: str
    link: str


def tasks_as_player(member: Member, characters: Sequence[Character]) -> Iterator[Task]:
    """Only the member's own characters are replayed."""
    if not (characters or member.works_the_door):
        link = reverse("campaigns:new_character", args=[member.campaign.slug])
        yield Task("You have no character here yet.", "Build one", link)
    yield from _downtime_tasks(member)
    approved = [each for each in characters if each.state == State.APPROVED]
    for loaded in with_entries([Access(each, member.user, as_staff=False) for each in approved]):
        if loaded.sheet.xp.at_risk:
            yield xp_task(loaded)
    for character in characters:
        name, review = character.name, _builder_page(character, "build", "review")
        if character.state == State.SENT_BACK:
            yield Task(f"{name} has been sent back.", "See why", review)
        elif character.state == State.DRAFT:
            yield Task(f"{name} is still a draft.", "Finish it", review)
        if character.has_rule_news:
            link = reverse("campaign_character:rule_news", args=[character.pk])
            yield Task(f"A change of rules touches {name}.", "See how", link)


def _downtime_tasks(member: Member) -> Iterator[Task]:
    if (left := what_is_left(member)) is None:
        return
    deadline = left.downtime.deadline_in_words
    for character, words in left.lines:
        link = left.downtime.url_for_player(character.pk)
        if words:
            yield Task(
                f"{character.name} has {words} to spend by {deadline}.", "Go to downtime", link
            )
        else:
            yield Task(
                f"Downtime for {character.name} can be changed until {deadline}.", "See it", link
            )


def open_downtime(member: Member) -> Downtime | None:
    downtime = current_downtime(member.campaign)
    return downtime if downtime and downtime.is_open else None


def downtime_revision(member: Member) -> object:
    """Staff's drafts must not move this, so it reads only what the player has handed in."""
    if (downtime := open_downtime(member)) is None:
        return None
    own = downtime.actions.filter(character__owner=member.user_id)
    return downtime.closes_at, downtime.weeks, list(own.values_list("pk", "means_key", "spent"))


def xp_task(loaded: LoadedCharacter) -> Task:
    character, xp, unit = loaded.character, loaded.sheet.xp, loaded.engine.xp_unit
    words = (
        f"{character.name} has {xp.held} {unit}. "
        f"Spend {xp.to_spend} before the next game, or lose {xp.at_risk} of its award."
    )
    return Task(words, f"Spend {unit}", _builder_page(character, "build", "skills"))


def tasks_as_staff(member: Member) -> Iterator[Task]:
    """They come in the order of the month: the desk, the last game's XP, then its downtime."""
    campaign = member.campaign
    slug, engine = campaign.slug, campaign.engine
    if at_the_desk := count_waiting(member.user_id, [campaign.ruleset_id]).total():
        waits = f"{at_the_desk} character{pluralize(at_the_desk, ' waits,s wait')}"
        link = reverse("campaigns:desk", args=[slug])
        yield Task(f"{waits} for a {engine.staff_title}.", "Go to the desk", link)
    if not campaign.characters.exists():
        words = "Is your game already running? Bring its characters from your spreadsheet."
        yield Task(words, "Move characters in", reverse("campaigns:import", args=[slug]))
        return
    game = campaign.games.latest_begun()
    if game and not game.is_awarded:
        link = reverse("campaigns:game_xp", args=[slug, game.pk])
        yield Task(f"{game} has no {engine.xp_name} yet.", "Award it", link)
    if step := next_step(member):
        words, link = step
        yield Task(f"{words}.", "Go to downtime", link)
    elif downtime := open_downtime(member):
        words = f"Downtime is open until {downtime.deadline_in_words}."
        yield Task(words, "Go to downtime", downtime.get_absolute_url())


def _builder_page(character: Character, mode: str, step: str) -> str:
    return reverse("characters:builder", args=[character.pk, mode, step])

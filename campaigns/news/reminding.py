"""The worker reminds each player once, by mail, of a deadline and of XP about to be lost."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from campaigns.downtime.spending import characters_yet_to_act
from campaigns.home.tasks import xp_task
from campaigns.in_play import played_characters
from campaigns.models import Campaign
from campaigns.models.downtime import Downtime
from campaigns.models.news import News, Topic
from campaigns.models.nights import GameNight
from campaigns.news.telling import save_news
from campaigns.summaries.reading import summary_values
from characters.loading import load_as_staff
from characters.models import Character, State

BEFORE_A_DEADLINE = timedelta(days=2)
BEFORE_A_GAME = timedelta(days=3)


def remind_players() -> None:
    if not settings.MAIL_ENABLED:
        return
    now = timezone.now()
    closing = Downtime.objects.filter(closes_at__range=(now, now + BEFORE_A_DEADLINE))
    for downtime in closing.filter(released_at=None).select_related("campaign__ruleset"):
        _remind_of_deadline(downtime)
    # A campaign's own date may be a day behind this one.
    days = (now.date() - timedelta(days=1), now.date() + BEFORE_A_GAME)
    games = GameNight.objects.filter(day__range=days, cancelled=False)
    for game in games.select_related("campaign__ruleset"):
        if not game.has_begun:
            _remind_of_xp(game)


def _remind_of_deadline(downtime: Downtime) -> None:
    occasion, campaign = f"downtime {downtime.pk}", downtime.campaign
    idle = set(characters_yet_to_act(downtime).values_list("pk", flat=True))
    closes = f"Downtime closes on {downtime.deadline_in_words}"
    reminders = (
        (pk, f"{closes}, and {character.name} has handed in nothing.", downtime.url_for_player(pk))
        for pk, character in _yet_to_be_reminded(campaign, occasion).items()
        if pk in idle
    )
    _save_reminders(campaign, occasion, reminders)


def _remind_of_xp(game: GameNight) -> None:
    occasion, campaign = f"xp {game.pk}", game.campaign
    near_the_cap = summary_values(campaign, "is_near_the_cap")
    ids = [pk for pk in _yet_to_be_reminded(campaign, occasion) if near_the_cap.get(pk)]
    tasks = {
        loaded.character.pk: xp_task(loaded)
        for loaded in load_as_staff(campaign.characters.filter(pk__in=ids), None)
        if loaded.sheet.xp.at_risk
    }
    _save_reminders(campaign, occasion, ((pk, t.words, t.link) for pk, t in tasks.items()))


def _yet_to_be_reminded(campaign: Campaign, occasion: str) -> dict[UUID, Character]:
    reminded = set(News.objects.filter(occasion=occasion).values_list("character", flat=True))
    played = played_characters(campaign).values()
    return {c.pk: c for c in played if c.state == State.APPROVED and c.pk not in reminded}


def _save_reminders(
    campaign: Campaign, occasion: str, reminders: Iterable[tuple[UUID, str, str]]
) -> None:
    save_news(
        News(
            campaign=campaign,
            character_id=pk,
            topic=Topic.REMINDER,
            words=words,
            link=link,
            occasion=occasion,
        )
        for pk, words, link in reminders
    )

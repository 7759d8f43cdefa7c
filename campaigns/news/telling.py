"""The one way to tell a player something. Call it in the transaction of the change."""

from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.news import News, Topic
from characters.models import Character


class Tiding(NamedTuple):
    character: Character
    topic: Topic
    # This is one plain sentence that names the character, since a player may have several.
    words: str
    # This is the path of the page that says more.
    link: str = ""


def tell_player(character: Character, topic: Topic, words: str, link: str = "") -> None:
    tell_players([Tiding(character, topic, words, link)])


def tell_players(tidings: Iterable[Tiding]) -> None:
    """Outside a campaign nothing is kept. With no player, it waits for whoever makes a claim."""
    tidings = list(tidings)
    rulesets = {each.character.ruleset_id for each in tidings}
    campaigns = dict(Campaign.objects.filter(ruleset__in=rulesets).values_list("ruleset", "pk"))
    save_news(
        News(campaign_id=campaign, character_id=character.pk, topic=topic, words=words, link=link)
        for character, topic, words, link in tidings
        if (campaign := campaigns.get(character.ruleset_id))
    )


def save_news(rows: Iterable[News]) -> None:
    """The worker mails these later, so that a change to many characters stays quick."""
    rows, now = list(rows), timezone.now()
    for row in rows:
        row.made_at, row.awaits_mail = now, settings.MAIL_ENABLED
    # The only conflict is with a reminder that has been given already.
    News.objects.bulk_create(rows, ignore_conflicts=True)

"""News and rumours as rows, for “Your data” and for a campaign's records."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet

from campaigns.models import Campaign
from campaigns.models.news import News
from campaigns.news.reading import ONLY_MAILED


def own_news_rows(user: User) -> QuerySet[Any, Any]:
    """This has the text of each rumour, and nothing of who else got it."""
    theirs = News.objects.filter(Q(user=user) | Q(character__in=user.characters.all()))
    return _rows(theirs.exclude(rumour__taken_back=True), rumour_text=F("rumour__text"))


def news_rows(campaign: Campaign) -> QuerySet[Any, Any]:
    return _rows(campaign.news.all(), "rumour", player_name=F("user__username"))


def rumour_rows(campaign: Campaign) -> QuerySet[Any, Any]:
    columns = ("id", "is_announcement", "text", "audience", "query", "taken_back", "sent_at")
    rows: QuerySet[Any, Any] = campaign.rumours.values(*columns, by=F("author__username"))
    return rows


def _rows(news: QuerySet[News], *columns: str, **named: F) -> QuerySet[Any, Any]:
    shown = news.exclude(topic__in=ONLY_MAILED).order_by("made_at", "pk")
    rows: QuerySet[Any, Any] = shown.values(
        "topic", "words", "made_at", *columns, character_name=F("character__name"), **named
    )
    return rows

"""Which rumours and announcements a player may read."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaigns.models import Campaign, Member
from campaigns.models.news import News
from campaigns.models.rumours import Rumour


def rumours_received(campaign: Campaign, character_ids: Iterable[UUID]) -> QuerySet[Rumour]:
    """List them newest first, once for each character that got one, whose id is `received_by`."""
    received = campaign.rumours.filter(taken_back=False, news__character__in=character_ids)
    return received.annotate(received_by=F("news__character"))


def rumours_for_player(member: Member) -> QuerySet[Rumour]:
    """List once each that has come to the member, or to a character of theirs in the campaign."""
    theirs = member.campaign.characters.filter(owner=member.user_id)
    news = News.objects.filter(Q(character__in=theirs) | Q(user=member.user_id))
    return member.campaign.rumours.filter(taken_back=False, pk__in=news.values("rumour"))

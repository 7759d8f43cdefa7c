"""Which rumours and announcements a player may read, and what staff may know of them."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Case, Exists, F, Q, QuerySet, When

from campaigns.models import Campaign, Member
from campaigns.models.rumours import Rumour
from campaigns.news.reading import news_for


def rumours_received(campaign: Campaign, character_ids: Iterable[UUID]) -> QuerySet[Rumour]:
    """List them newest first, once for each character that got one, whose id is `received_by`."""
    received = campaign.rumours.filter(taken_back=False, news__character__in=character_ids)
    return received.annotate(received_by=F("news__character"))


def rumours_for_player(member: Member) -> QuerySet[Rumour]:
    """List once each that has come to the member, or to a character of theirs in the campaign."""
    return member.campaign.rumours.filter(pk__in=news_for(member).values("rumour"))


def rumours_for_staff(member: Member) -> QuerySet[Rumour]:
    """Show who got one, and by which query, only if its `shows_audience` is true.

    If secrets decided that, staff could tell one of their own character's from being among them,
    or from not being. So it is kept from all who play a character, except its sender.
    """
    plays = Exists(member.campaign.characters.filter(owner=member.user_id))
    is_open = Q(went_by_secrets=False) | Q(author=member.user_id) | ~Q(plays)
    shows_audience = Case(When(is_open, then=True), default=False)
    return member.campaign.rumours.annotate(shows_audience=shows_audience).select_related("author")

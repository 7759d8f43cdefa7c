"""Which news is one player's, and marking it as read."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from campaigns.models import Member
from campaigns.models.news import News, Topic
from characters.forms import fingerprint
from characters.loading import load_as_staff
from characters.saving import save_character

ONLY_MAILED = (Topic.REMINDER, Topic.DESK)


class Summary(NamedTuple):
    total: int
    unread: int
    # Pages name the newest by its time. Ids would let a player count what others were told.
    newest: datetime | None

    @property
    def revision(self) -> str:
        return fingerprint(repr(self))


def news_for(member: Member) -> QuerySet[News]:
    """List it newest first. What a character was told stays behind when it leaves the campaign."""
    theirs = member.campaign.characters.filter(owner=member.user_id)
    to_characters = News.objects.filter(character__in=theirs)
    # They may have had an announcement in person, and then claimed a character that had it too.
    had_twice = Q(rumour__in=to_characters.exclude(rumour=None).values("rumour"))
    in_person = News.objects.filter(user=member.user_id).exclude(had_twice)
    return (
        (to_characters | in_person)
        .filter(campaign=member.campaign_id)
        .exclude(topic__in=ONLY_MAILED)
        .exclude(rumour__taken_back=True)
        .select_related("character", "rumour")
        .order_by("-made_at", "-pk")
    )


def summarise_news(member: Member) -> Summary:
    unread = Count("pk", filter=Q(is_read=False))
    totals = news_for(member).aggregate(total=Count("pk"), unread=unread, newest=Max("made_at"))
    return Summary(**totals)


def mark_as_read(member: Member, *, up_to: datetime) -> None:
    """What has come since the page was drawn stays new. Lock the campaign first."""
    flagged = member.campaign.characters.filter(owner=member.user_id, has_news=True)
    characters = load_as_staff(flagged, member.user, lock=True)
    unread = news_for(member).filter(is_read=False)
    unread.filter(made_at__lte=up_to).update(is_read=True)
    still_new = set(unread.filter(topic=Topic.DECISION).values_list("character", flat=True))
    for loaded in characters:
        if loaded.character.pk not in still_new:
            save_character(loaded, has_news=False)

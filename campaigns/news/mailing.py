"""The worker gathers each person's unread news into one mail."""

from collections import defaultdict
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from campaigns.models import STAFF_ROLES, Member
from campaigns.models.news import News, Subscription, Topic
from rulesapp.text.names import tidy_line

# What follows within this time joins the same mail, and a rumour can still be taken back.
GATHERED_FOR = timedelta(minutes=5)
BETWEEN_MAILS = timedelta(hours=1)
# After the server has been off for longer, a reminder's occasion may be over.
REMINDER_LASTS = timedelta(days=1)
# Each round holds the write lock once, so it is kept small.
READERS_IN_A_ROUND = 50
MOST_IN_A_MAIL = 20
LONGEST_SUBJECT = 90


def mail_due_news() -> int:
    """Do one round, and return how many people's news it dealt with."""
    readers = _due_readers() if settings.MAIL_ENABLED else []
    if not readers:
        return 0
    theirs = _awaiting_mail().filter(Q(reader__in=readers) | Q(reader=None))
    ids = list(theirs.values_list("pk", flat=True))
    by_reader = defaultdict(list)
    for news in _worth_mailing(_awaiting_mail().filter(pk__in=ids)):
        by_reader[news.reader].append(news)
    users = User.objects.filter(pk__in=by_reader, is_active=True).exclude(email="")
    users = users.exclude(subscription__is_on=False)
    addresses = dict(users.values_list("pk", "email"))
    Subscription.objects.bulk_create(
        [Subscription(user_id=user) for user in addresses], ignore_conflicts=True
    )
    subscriptions = Subscription.objects.filter(user__in=addresses)
    mails = [_write_mail(addresses[s.pk], s, by_reader[s.pk]) for s in subscriptions]
    with transaction.atomic():
        rows = News.objects.filter(pk__in=ids, awaits_mail=True)
        if len(rows.select_for_update(skip_locked=True).values_list("pk")) < len(ids):
            return 0  # Another server has them, or one is being read. The next round looks again.
        rows.filter(topic=Topic.DESK).delete()
        rows.update(awaits_mail=False)
        subscriptions.update(last_mailed_at=timezone.now())
        for mail in mails:
            mail.send()  # This only queues it.
    return len(readers)


def _awaiting_mail() -> QuerySet[Any]:
    return News.objects.filter(awaits_mail=True).annotate(
        reader=Coalesce("user", "character__owner")
    )


def _due_readers() -> list[int | None]:
    now = timezone.now()
    just_mailed = Subscription.objects.filter(
        user=OuterRef("reader"), last_mailed_at__gt=now - BETWEEN_MAILS
    )
    waits = _awaiting_mail().exclude(Exists(just_mailed)).values("reader")
    due = waits.annotate(since=Min("made_at")).filter(since__lte=now - GATHERED_FOR)
    return [row["reader"] for row in due.order_by("since")[:READERS_IN_A_ROUND]]


def _worth_mailing(waiting: QuerySet[Any]) -> QuerySet[Any]:
    """Leave out what has been read, taken back or dealt with, and what is no longer theirs."""
    member = Member.objects.filter(campaign=OuterRef("campaign"), user=OuterRef("reader"))
    still_waits = Q(character__waiting_since__isnull=False) & Q(
        Exists(member.filter(role__in=STAFF_ROLES))
    )
    return (
        waiting.filter(Exists(member), is_read=False)
        .filter(Q(character=None) | Q(character__ruleset=F("campaign__ruleset")))
        .filter(~Q(topic=Topic.DESK) | still_waits)
        .exclude(rumour__taken_back=True)
        .exclude(topic=Topic.REMINDER, made_at__lt=timezone.now() - REMINDER_LASTS)
        .select_related("campaign__ruleset", "character", "rumour")
        .order_by("campaign__slug", "made_at", "pk")
    )


def _write_mail(address: str, subscription: Subscription, news: list[News]) -> EmailMessage:
    # A character that has begun to wait twice is named once.
    news = list({(n.character_id if n.topic == Topic.DESK else n.pk): n for n in news}.values())
    stop_link = settings.PUBLIC_URL + reverse("account_stop_mail", args=[subscription.code])
    sections = [(campaign, list(its)) for campaign, its in groupby(news, lambda n: n.campaign)]
    body = render_to_string(
        "campaigns/news/mail.txt",
        {
            "site": settings.PUBLIC_URL,
            "sections": [
                (campaign, its[:MOST_IN_A_MAIL], len(its[MOST_IN_A_MAIL:]))
                for campaign, its in sections
            ],
            "stop_link": stop_link,
        },
    )
    subject = Truncator(tidy_line(news[0].headline)).chars(LONGEST_SUBJECT).removesuffix(".")
    more = f" (and {len(news) - 1} more)" if len(news) > 1 else ""
    headers = {
        "List-Unsubscribe": f"<{stop_link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(f"[Hitchpost] {subject}{more}", body, to=[address], headers=headers)

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.rumours import Rumour
from characters.models import Character


class Topic(models.TextChoices):
    DECISION = "decision", "From staff"
    DOWNTIME = "downtime", "Downtime"
    PAYMENT = "payment", "Purse"
    AWARD = "award", "Award"
    RUMOUR = "rumour", "Rumour"
    # These two are only mailed, since the home page works out for itself what is to be done.
    REMINDER = "reminder", "Reminder"
    DESK = "desk", "At the desk"


class News(models.Model):
    """One thing that one person is told, on their home page and by mail."""

    # Given an index here, SQLite would read the whole campaign's news to find one player's.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="news", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    # Without one, it is for whoever plays the character, now or once they have claimed it.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    topic = models.CharField(max_length=10, choices=Topic)
    words = models.TextField(blank=True)
    # This is a path on this site.
    link = models.TextField(blank=True)
    rumour = models.ForeignKey(Rumour, models.CASCADE, null=True, related_name="news")
    # A character is reminded only once of each occasion, such as one downtime's deadline.
    occasion = models.CharField(max_length=60, null=True)  # noqa: DJ001
    made_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)
    awaits_mail = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "news"
        constraints = [
            models.UniqueConstraint(fields=["occasion", "character"], name="one_reminder_each")
        ]
        indexes = [
            models.Index(fields=["made_at"], condition=Q(awaits_mail=True), name="news_to_mail")
        ]

    def __str__(self) -> str:
        return self.headline

    @property
    def headline(self) -> str:
        if self.rumour is None:
            return self.words
        if self.rumour.is_announcement or self.character is None:
            return "An announcement"
        return f"{self.character.name} has heard a rumour"


class Subscription(models.Model):
    """Whether someone wants their news by mail. Those who have no row do."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="subscription"
    )
    is_on = models.BooleanField(default=True)
    # This is the secret part of the link that turns it off.
    code = models.UUIDField(default=uuid4, unique=True)
    last_mailed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Mail to {self.user_id}"

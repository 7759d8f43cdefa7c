from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Campaign

LONGEST_RUMOUR = 4_000


class Audience(models.TextChoices):
    EVERYONE = "everyone", "Everyone"
    CHOSEN = "chosen", "Chosen characters"
    QUERY = "query", "Whoever has…"


class Rumour(models.Model):
    """A rumour or an announcement. Each who got it has a row of `News` that points here."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rumours")
    # A character hears a rumour, whereas an announcement is for its player.
    is_announcement = models.BooleanField(default=False)
    text = models.TextField()
    sent_at = models.DateTimeField(default=timezone.now)

    # The rest is for staff alone.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    audience = models.CharField(max_length=10, choices=Audience)
    query = models.TextField(blank=True)
    # Secret hitches decided who got it, as its author confirmed.
    went_by_secrets = models.BooleanField(default=False)
    taken_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["-sent_at"]

    def __str__(self) -> str:
        return "Announcement" if self.is_announcement else "Rumour"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:rumour", args=[self.campaign.slug, self.pk])

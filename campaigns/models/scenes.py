from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Campaign
from characters import limits
from characters.models import Character


class Scene(models.Model):
    """Characters that staff want on one page. Wounds are stored with each character."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    name = models.CharField(max_length=limits.NAME)
    cast = models.ManyToManyField(Character, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:scene", args=[self.campaign.slug, self.pk])

    @property
    def characters(self) -> models.QuerySet[Character]:
        """One that has left the campaign is no longer for its staff to see."""
        return self.cast.filter(ruleset=self.campaign.ruleset_id)

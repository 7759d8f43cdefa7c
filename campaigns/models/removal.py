from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign
from characters import limits


class Removal(models.Model):
    """Someone whom staff have removed. No link lets them in again until staff do."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # This is the name that staff knew them by.
    name = models.CharField(max_length=limits.NAME)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="removed_once")]

    def __str__(self) -> str:
        return self.name

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.nights import GameNight


class Award(models.Model):
    """XP given in one step. Its id is the one-time key of each entry that it made."""

    id = models.UUIDField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    game = models.ForeignKey(GameNight, models.SET_NULL, null=True, related_name="awards")
    reason = models.TextField()
    dated = models.DateField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-made_at"]

    def __str__(self) -> str:
        return self.reason

    @property
    def author_name(self) -> str:
        if self.author is None:
            return ""
        return self.campaign.player_names().get(self.author_id, self.author.username)

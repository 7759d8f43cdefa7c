from datetime import datetime

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign


class IncomePause(models.Model):
    """A time without income. It is kept once over, since a payday in it may be handled later."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="income_pauses")
    began = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"No income from {self.began:%Y-%m-%d}"

    def covers(self, moment: datetime) -> bool:
        return self.began <= moment and (self.ended is None or moment < self.ended)

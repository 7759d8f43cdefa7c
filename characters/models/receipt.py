from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The reply to one change. It is committed with the change, so neither exists alone."""

    key = models.UUIDField(primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    status = models.PositiveSmallIntegerField()
    headers = models.JSONField(default=dict)
    body = models.TextField(blank=True)
    # The page that the reply leads to shows these. Each is a level and a text.
    messages = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.status} for {self.key}"

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from characters.models import Character


class StaffAction(models.Model):
    """A line of the staff log. It points at people and characters, so their names go with them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="staff_actions")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # These come from `campaigns.team.wording`, and may hold "{character}" and "{player}".
    words = models.CharField(max_length=200)
    detail = models.TextField(blank=True)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    # This is the member concerned, or whoever played the character at the time.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Whoever plays or played the character is not shown this line.
    is_secret = models.BooleanField(default=False)
    # A line about a note is not shown to those who played a character that it linked to.
    kept_from = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    touched_own_character = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-made_at", "-pk"]
        indexes = [models.Index(fields=["campaign", "made_at"], name="staff_log_in_order")]

    def __str__(self) -> str:
        return self.words

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.character import Character
from rulesapp.models import Ruleset


class Comment(models.Model):
    """A line of the talk between a player and staff, about one item or the whole character."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="comments")
    # The talk stays with the campaign if the character moves on.
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="+")
    # This is no foreign key, since a draft's entry may be dropped while its comments remain.
    entry_id = models.UUIDField(null=True)
    about = models.TextField(blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    from_staff = models.BooleanField()
    text = models.TextField()
    # A player's comment awaits one until staff answer it or set it aside.
    awaits_answer = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["made_at", "pk"]

    def __str__(self) -> str:
        return self.text


class StaffNotice(models.Model):
    """Something that the site must tell staff, and that the character's player may not learn."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="staff_notices")
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="+")
    text = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["made_at", "pk"]

    def __str__(self) -> str:
        return self.text

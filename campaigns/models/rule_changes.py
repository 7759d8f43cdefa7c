from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from characters.models import Character


class RuleChange(models.Model):
    """One confirmed change to a campaign's house rules or homebrew."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rule_changes")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)
    title = models.TextField()
    why = models.TextField()
    # These are in words, as in the preview. See `rulesapp.homebrew.differences.Difference`.
    differences = models.JSONField()
    # Taking it back restores these: all the house rules and, by kind and key, each piece of
    # homebrew that it changed, or null where there was none.
    house_rules_before = models.JSONField()
    homebrew_before = models.JSONField()
    takes_back = models.OneToOneField(
        "self", models.CASCADE, null=True, related_name="taken_back_by"
    )

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="rule_changes_in_order")
        ]

    def __str__(self) -> str:
        return self.title


class RuleImpact(models.Model):
    """The `Impact` that a change had on the player's copy of one character."""

    change = models.ForeignKey(RuleChange, models.CASCADE, related_name="impacts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    impact = models.JSONField()

    def __str__(self) -> str:
        return f"Impact on {self.character_id}"

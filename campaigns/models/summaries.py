from django.db import models

from campaigns.models.campaign import Campaign
from characters.models import Character


class Summary(models.Model):
    """What lists need of one character. It follows from the entries, so deleting it loses nothing.

    It may be stale and may tell of secrets, so read it through `campaigns.summaries.reading`.
    """

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="summary"
    )
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="summaries")

    # It was made from these, and is stale once any of them has moved on.
    staff_revision = models.PositiveIntegerField()
    rules_version = models.UUIDField()
    source_digest = models.CharField(max_length=16)

    xp_unspent = models.BigIntegerField()
    xp_earned = models.BigIntegerField()
    is_near_the_cap = models.BooleanField()
    starting_wealth = models.BigIntegerField()
    secrets_to_settle = models.TextField(blank=True)
    paper_code = models.TextField()

    def __str__(self) -> str:
        return f"Summary of {self.character_id}"


class RatingRow(models.Model):
    """A stored `campaigns.roster.traits.Rating`."""

    summary = models.ForeignKey(Summary, models.CASCADE, related_name="ratings", db_index=False)
    key = models.TextField()
    value = models.IntegerField()
    detail = models.TextField(blank=True)
    title = models.TextField()
    words = models.TextField()
    is_held = models.BooleanField()
    is_secret = models.BooleanField()
    is_changed_by_secrets = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["summary", "key"], name="ratings_by_key")]

    def __str__(self) -> str:
        return self.title

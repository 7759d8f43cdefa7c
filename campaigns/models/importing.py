from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Campaign
from characters import limits
from characters.models import Character


class Import(models.Model):
    """The characters that came in together from one spreadsheet. The file is not kept."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imports")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-made_at"]

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:imported", args=[self.campaign.slug, self.pk])


class ImportedCharacter(models.Model):
    part_of = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # The same file adds nobody twice, even after a character is renamed.
    name_in_file = models.CharField(max_length=limits.NAME)

    def __str__(self) -> str:
        return self.name_in_file


class AuditRow(models.Model):
    """A stored `rulesapp.engine.carried.Audit`. It may tell of secrets, so it is for staff only."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="audits")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # Each is a problem's code and its message.
    broken_rules = models.JSONField(default=list)
    least_xp = models.PositiveIntegerField()
    unspent_xp = models.PositiveIntegerField()
    earned_xp = models.PositiveIntegerField(null=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Audit of {self.character_id}"

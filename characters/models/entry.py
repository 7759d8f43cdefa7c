from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters import limits
from characters.models.character import Character
from rulesapp.models import Ruleset


class Phase(models.TextChoices):
    CREATION = "creation"
    PLAY = "play"
    WISH = "wish"


class EntryRow(models.Model):
    """A stored `rulesapp.engine.builds.Entry`, with who made it and when.

    `characters.saving` creates these. An import then sets `made_by` and `made_at`, and deleting
    an account moves or anonymises some. Ids are random, so that no gap reveals a secret entry.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="entries")
    phase = models.CharField(max_length=10, choices=Phase)
    position = models.PositiveIntegerField()
    # A secret belongs to the campaign whose ruleset this is, and shows only to its staff.
    hidden_in = models.ForeignKey(
        Ruleset, models.CASCADE, null=True, related_name="+", db_index=False
    )

    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=60, blank=True)
    detail = models.CharField(max_length=limits.DETAIL, blank=True)
    level = models.SmallIntegerField()
    picks = models.JSONField(default=list)
    note = models.TextField(blank=True)
    was = models.CharField(max_length=limits.DETAIL, blank=True)
    replaces = models.CharField(max_length=60, null=True)  # noqa: DJ001
    pool = models.CharField(max_length=80, blank=True)
    paid = models.IntegerField(null=True)
    forfeited = models.PositiveIntegerField(default=0)
    dice = models.JSONField(default=list)
    result = models.JSONField(null=True)
    status = models.CharField(max_length=10)
    source = models.CharField(max_length=10)
    reason = models.TextField(blank=True)
    dated = models.DateField(null=True)
    # Deleting needs no cascade, since an entry and its reversal are only deleted together.
    reverses = models.OneToOneField("self", models.DO_NOTHING, null=True, related_name="+")

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # An imported entry keeps the maker's name from its file here, and `author` is the importer.
    made_by = models.CharField(max_length=limits.MADE_BY, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # If a campaign's award made this entry, this is the id of that `Award`.
    one_time_key = models.UUIDField(null=True, db_index=True)

    class Meta:
        ordering = ["position"]
        indexes = [
            # Only secrets are indexed. With a full index, SQLite would answer `hidden_in IS NULL`
            # by reading every character's entries.
            models.Index(
                fields=["hidden_in"], condition=models.Q(hidden_in__isnull=False), name="secrets"
            ),
            # The desk and its badge would otherwise read whole histories to find a request.
            models.Index(
                fields=["character"], condition=models.Q(status="waiting"), name="waiting_entries"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key} {self.level}"

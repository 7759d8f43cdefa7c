"""What changes all night and buys nothing, kept apart from a character's entries."""

from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from characters import limits
from characters.kit.things import THING
from characters.models.character import Character
from rulesapp.models import Ruleset


class MarkRow(models.Model):
    """A wound, a payment or the like. The game says what `kind` means. A row is never changed."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="marks")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    amount = models.PositiveIntegerField(default=0)
    note = models.CharField(max_length=limits.REASON, blank=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="+")
    by_staff = models.BooleanField(default=False)
    # A payment between two characters is a mark on each. They share `payment`, and name each other.
    payment = models.UUIDField(null=True)
    who = models.CharField(max_length=limits.NAME, blank=True)
    # These are the rules of the campaign that it was made in, if any.
    made_in = models.ForeignKey(Ruleset, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["character", "position"], name="marks_in_order")
        ]
        indexes = [
            models.Index(fields=["payment"], condition=Q(payment__isnull=False), name="payments")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}"


class KitStatus(models.TextChoices):
    APPROVED = "approved", "approved"
    WAITING = "waiting", "not yet approved"
    DECLINED = "declined", "declined"


class KitRow(models.Model):
    """An ordinary thing, or a weapon or a piece of armor in the game's own terms."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="kit")
    position = models.PositiveIntegerField()
    item = models.JSONField()
    # Only a weapon or armor in a campaign is ever anything but approved.
    status = models.CharField(max_length=10, choices=KitStatus, default=KitStatus.APPROVED)
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["character"], condition=Q(status="waiting"), name="waiting_kit")
        ]

    def __str__(self) -> str:
        return str(self.item["name"])

    @property
    def is_thing(self) -> bool:
        return bool(self.item["kind"] == THING)

    @property
    def counts(self) -> bool:
        return self.status == KitStatus.APPROVED


class PlayRevision(models.Model):
    """A count of changes to the marks and the kit. Marks leave the character's revisions alone."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="play_revision"
    )
    number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.number)


class Calendar(models.Model):
    """The day in the game's world: a campaign's, by its ruleset, or a lone character's own."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    ruleset = models.OneToOneField(Ruleset, models.CASCADE, null=True, related_name="+")
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    day = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Day {self.day}"

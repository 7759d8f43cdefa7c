"""What changes all night and buys nothing, kept apart from a character's entries."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from characters import limits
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
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["character", "position"], name="marks_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}"


class KitRow(models.Model):
    """A weapon or a piece of armor, in the game's own terms."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="kit")
    position = models.PositiveIntegerField()
    item = models.JSONField()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return str(self.item["name"])


class PlayRevision(models.Model):
    """A count of changes to the marks and the kit, which leave the character's revisions alone."""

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

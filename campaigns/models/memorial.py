from uuid import uuid4

from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign
from characters import limits
from characters.models import Character

LONGEST_EPITAPH = 500


class Fate(models.TextChoices):
    RETIRED = "retired", "Retired"
    DIED = "died", "Died"


class Ending(models.Model):
    """How a character's story ended in one campaign, and what it left to the player's next one."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="endings")
    # The memorial keeps the name, since the character may leave, be renamed or be deleted.
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="endings")
    name = models.CharField(max_length=limits.NAME)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="endings"
    )
    fate = models.CharField(max_length=10, choices=Fate)
    day = models.DateField()
    epitaph = models.TextField(blank=True)
    # If not, only staff and its player see it on the memorial.
    shown = models.BooleanField()
    by_staff = models.BooleanField(default=False)
    # The row outlasts the end itself, so that a second end cannot pay the same legacy again.
    taken_back = models.BooleanField(default=False)

    legacy_xp = models.PositiveIntegerField(default=0)
    heir = models.OneToOneField(Character, models.SET_NULL, null=True, related_name="+")
    # This stays true when the heir is deleted.
    legacy_given = models.BooleanField(default=False)

    class Meta:
        ordering = ["-day", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "character"],
                condition=models.Q(taken_back=False),
                name="one_ending_each",
            )
        ]

    def __str__(self) -> str:
        return self.name

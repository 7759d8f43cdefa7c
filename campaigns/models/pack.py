from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Campaign
from characters.models import Character


class Pack(models.Model):
    """The paper for one game. It holds players' copies only, so any of the staff may fetch it."""

    id = models.UUIDField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="packs")
    size = models.CharField(max_length=10)
    spares = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["-made_at"]

    def __str__(self) -> str:
        return f"Game pack of {timezone.localdate(self.made_at)}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:pack", args=[self.campaign.slug, self.pk])


class PackLine(models.Model):
    """A character on a pack's sign-in list, and its sheet once that is typeset."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="lines")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    code = models.CharField(max_length=12)
    # This is false if the paper last printed is still good.
    gets_sheet = models.BooleanField()
    pdf = models.BinaryField(null=True)
    # These are the letters of its text for which the machine had no font.
    missing = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"{self.character_id} in {self.pack_id}"


class LastPrinted(models.Model):
    """The code on the latest sheet that a campaign's packs gave a character."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="printed")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    code = models.CharField(max_length=12)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "character"], name="last_printed_once")
        ]

    def __str__(self) -> str:
        return self.code

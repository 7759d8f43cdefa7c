from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.nights import GameNight
from characters.models import Character
from characters.models.jobs import Job


class Pack(models.Model):
    """The paper for one game. It holds players' copies only, so any of the staff may fetch it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="packs")
    game = models.ForeignKey(GameNight, models.SET_NULL, null=True, related_name="+")
    size = models.CharField(max_length=10)
    spares = models.PositiveSmallIntegerField()
    # Each player's results and rumours go behind their sheet.
    with_news = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # Its files are the chunks that have this id, and they hold so many of its lines.
    binding = models.UUIDField(null=True)
    lines_bound = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-made_at"]

    def __str__(self) -> str:
        return f"Game pack of {timezone.localdate(self.made_at)}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:pack", args=[self.campaign.slug, self.pk])

    @property
    def form_url(self) -> str:
        """This is where another pack is made, for the same game."""
        url = reverse("campaigns:packs", args=[self.campaign.slug])
        return f"{url}?game={self.game_id}" if self.game_id else url

    @property
    def finished(self) -> bool:
        return self.binding is not None


class PackLine(models.Model):
    """A character on a pack's sign-in list."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="lines")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    # It gets no sheet if it still has this code, which is on the paper last printed.
    printed_code = models.CharField(max_length=12, blank=True)
    # The rest is filled in when it is typeset.
    is_typeset = models.BooleanField(default=False)
    code = models.CharField(max_length=12)
    gets_sheet = models.BooleanField(default=True)
    gets_news = models.BooleanField(default=False)
    # These are letters of its text for which the machine had no font.
    missing = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"{self.character_id} in {self.pack_id}"


class PackPart(models.Model):
    """A few characters' pages, which are kept until the pack is bound."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="parts")
    # These are the ids of its lines, in the order of the PDF's bookmarks.
    lines = models.JSONField()
    pdf = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of {self.pack_id}"


class PackChunk(models.Model):
    """A piece of one of a pack's files. It is small, so that it is quick to write and to read."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="chunks")
    binding = models.UUIDField()
    two_sided = models.BooleanField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Chunk of {self.pack_id}"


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

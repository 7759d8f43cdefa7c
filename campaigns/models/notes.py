from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from campaigns.models.campaign import Campaign
from campaigns.models.nights import GameNight
from characters import limits
from characters.models import Character

WORDS_IN_PLACE_OF_A_TITLE = 8


class StaffNote(models.Model):
    """Plot, or a remark on one character. `campaigns.notes.reading` says who may read it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="staff_notes")
    title = models.CharField(max_length=limits.NAME, blank=True)
    text = models.TextField(blank=True)
    characters = models.ManyToManyField(Character, through="NoteLink", related_name="+")
    games = models.ManyToManyField(GameNight, related_name="staff_notes")
    # This is whoever wrote in it last.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["made_at"]

    def __str__(self) -> str:
        return self.title or Truncator(self.text).words(WORDS_IN_PLACE_OF_A_TITLE)

    def get_absolute_url(self) -> str:
        return reverse("campaigns:note", args=[self.campaign.slug, self.pk])


class NoteLink(models.Model):
    """A note may have two for one character, since a rebuild takes over the old sheet's links."""

    note = models.ForeignKey(StaffNote, models.CASCADE, related_name="links")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.note_id} on {self.character_id}"

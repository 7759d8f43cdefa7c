from datetime import datetime, timedelta
from typing import Self
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from characters.models import Character

LIFETIME = timedelta(hours=24)


class PasswordLinks(models.QuerySet["PasswordLink"]):
    def unused_and_in_time(self) -> Self:
        return self.filter(used_at=None, made_at__gt=timezone.now() - LIFETIME)

    def used(self) -> Self:
        return self.exclude(used_at=None).order_by("-used_at")


class PasswordLink(models.Model):
    """Staff give this to a locked-out player. `campaigns.team.password_links` has its rules."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="password_links"
    )
    # A used link outlasts its campaign and its author, since it still confines the account.
    campaign = models.ForeignKey(
        Campaign, models.SET_NULL, null=True, related_name="password_links"
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # This is the hash of the password that the link replaces.
    old_password = models.CharField(max_length=128, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    # This holds from the link's use until the host gives the account a password.
    confines = models.BooleanField(default=False)

    objects = PasswordLinks.as_manager()

    def __str__(self) -> str:
        return f"Password link for {self.user_id}"

    @property
    def expires_at(self) -> datetime:
        return self.made_at + LIFETIME

    @property
    def author_name(self) -> str:
        if not (self.author and self.campaign):
            return "a campaign's staff"
        name = self.campaign.player_names().get(self.author_id, self.author.username)
        return f"{name} of {self.campaign.name}"


class StaffAction(models.Model):
    """A line of the staff log. It points at people and characters, so their names go with them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="staff_actions")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # These come from `campaigns.team.wording`, and may hold "{character}" and "{player}".
    words = models.CharField(max_length=200)
    detail = models.TextField(blank=True)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    # This is the member concerned, or whoever played the character at the time.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Whoever plays or played the character is not shown this line.
    is_secret = models.BooleanField(default=False)
    # A line about a note is not shown to those who played a character that it linked to.
    kept_from = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    touched_own_character = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-made_at", "-pk"]
        indexes = [models.Index(fields=["campaign", "made_at"], name="staff_log_in_order")]

    def __str__(self) -> str:
        return self.words

from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import dateformat, timezone

from campaigns.models.awards import Award
from campaigns.models.campaign import Campaign
from campaigns.models.nights import GameNight
from characters import limits
from characters.models import Character

LONGEST_ACTION = 4_000
LONGEST_RESULT = 8_000


class Downtime(models.Model):
    """The time between two games. It takes actions until it closes, and then has its results."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="downtimes")
    # This is the game that it follows.
    game = models.ForeignKey(GameNight, models.SET_NULL, null=True, related_name="downtimes")
    title = models.CharField(max_length=limits.DETAIL)
    # This is how long it lasts in the story, in a game that spends weeks.
    weeks = models.PositiveSmallIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField()
    # This is when its results first went out. A late one can follow.
    released_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-opened_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(released_at=None), name="one_downtime_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("campaigns:one_downtime", args=[self.campaign.slug, self.pk])

    def url_for_player(self, character_id: UUID) -> str:
        """Staff who play the character get its player's page here too, in place of their own."""
        return f"{self.get_absolute_url()}?character={character_id}"

    @property
    def is_open(self) -> bool:
        return self.released_at is None and timezone.now() < self.closes_at

    @property
    def deadline_in_words(self) -> str:
        local = timezone.localtime(self.closes_at, self.campaign.ruleset.zone)
        return dateformat.format(local, r"l j F \a\t H:i T")


class DowntimeActions(models.QuerySet["DowntimeAction"]):
    def still_in_campaign(self) -> "DowntimeActions":
        """A character's actions stay behind when it leaves, and count again if it comes back."""
        return self.filter(downtime__campaign__ruleset=F("character__ruleset"))


class DowntimeAction(models.Model):
    """What a character does, and what comes of it. Players read `campaigns.downtime.reading`."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    downtime = models.ForeignKey(Downtime, models.CASCADE, related_name="actions")
    character = models.ForeignKey(Character, models.CASCADE, related_name="downtime_actions")

    # These are copied from the engine's `Means` as it stood when the action was handed in.
    means_key = models.TextField()
    means_name = models.TextField()
    # This is empty unless one action can use several.
    unit = models.CharField(max_length=20)
    # Staff see the actions of one group side by side. It is a sphere, or the skill trained.
    group = models.TextField()
    spent = models.PositiveSmallIntegerField(default=1)
    # This holds whatever else the game asks, such as which skill is trained, and how.
    choices = models.JSONField(default=dict)
    text = models.TextField(blank=True)
    handed_in_at = models.DateTimeField(default=timezone.now)

    # The rest is for staff alone until `released_at` is set.
    result = models.TextField(blank=True)
    # Each is a dict in the game's own terms, with the roll in words under "words".
    rolls = models.JSONField(default=list)
    # A negative sum is a cost.
    money = models.IntegerField(default=0)
    item = models.JSONField(null=True)
    xp = models.PositiveSmallIntegerField(default=0)
    # It has a result, and the action has not changed since. Only then can it be released.
    is_answered = models.BooleanField(default=False)
    answered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    released_at = models.DateTimeField(null=True)
    # These say in words what the release gave.
    given = models.JSONField(default=list)
    award = models.ForeignKey(Award, models.SET_NULL, null=True, related_name="+")
    corrected_at = models.DateTimeField(null=True)
    # This moves with every write, of the action or of its result.
    changed_at = models.DateTimeField(auto_now=True)

    objects = DowntimeActions.as_manager()

    class Meta:
        ordering = ["handed_in_at", "pk"]
        indexes = [
            # The desk looks up what waits for each character, however many months lie behind it.
            models.Index(
                fields=["character", "handed_in_at"],
                condition=Q(released_at=None),
                name="unreleased_actions",
            )
        ]

    def __str__(self) -> str:
        return self.means_name

    def get_absolute_url(self) -> str:
        """This page is for staff."""
        return reverse("campaigns:downtime_action", args=[self.downtime.campaign.slug, self.pk])

    @property
    def players_url(self) -> str:
        return f"{self.downtime.url_for_player(self.character_id)}#action-{self.pk}"

    @property
    def item_name(self) -> str:
        return str(self.item["name"]) if self.item else ""

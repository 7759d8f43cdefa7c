from datetime import datetime, time, timedelta
from typing import Self
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import dateformat, timezone

from campaigns.models.campaign import Campaign
from characters import limits
from characters.models import Character, EntryRow

LONGEST_CODE = 20
# A game that runs past midnight is still tonight's.
SMALL_HOURS = timedelta(hours=6)


class GameNights(models.QuerySet["GameNight"]):
    """These go by the clocks of each game's own campaign, whoever is asking."""

    def tonight(self) -> "GameNight | None":
        games = self._not_long_over().filter(cancelled=False).order_by("day")
        return next((game for game in games if game.is_tonight), None)

    def latest_begun(self) -> "GameNight | None":
        games = self.filter(cancelled=False).order_by("-day")
        return next((game for game in games if game.has_begun), None)

    def up_to_the_next(self) -> "list[GameNight]":
        """List the next game that is on, after any cancelled ones that people may expect."""
        games = []
        for game in self.not_over():
            games.append(game)
            if not game.cancelled:
                break
        return games

    def next_game(self) -> "GameNight | None":
        """This is tonight's, if there is one."""
        return next((game for game in self.not_over() if not game.cancelled), None)

    def not_over(self) -> "list[GameNight]":
        return [game for game in self._not_long_over().order_by("day") if not game.is_over]

    def _not_long_over(self) -> Self:
        """Two days back from UTC's date covers the small hours of every time zone."""
        return self.filter(day__gte=timezone.now().date() - timedelta(days=2))


class GameNight(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="games")
    day = models.DateField()
    starts = models.TimeField(null=True)
    title = models.CharField(max_length=limits.NAME, blank=True)
    place = models.CharField(max_length=limits.DETAIL, blank=True)
    # Every member reads these.
    notes = models.TextField(blank=True)
    cancelled = models.BooleanField(default=False)
    # This moves with the game, its answers and its check-ins, so that open pages know to redraw.
    revision = models.PositiveIntegerField(default=0)
    # A calendar takes the copy of an event that has had the most edits.
    edits = models.PositiveIntegerField(default=0)

    objects = GameNights.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "day"], name="one_game_a_day")]

    def __str__(self) -> str:
        return self.title or f"The game of {dateformat.format(self.day, 'j F Y')}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:game", args=[self.campaign.slug, self.pk])

    @property
    def is_over(self) -> bool:
        return self.day < (self._time_in_campaign() - SMALL_HOURS).date()

    @property
    def is_to_come(self) -> bool:
        return self.day > self._time_in_campaign().date()

    @property
    def is_tonight(self) -> bool:
        return not self.is_over and not self.is_to_come

    @property
    def has_begun(self) -> bool:
        return datetime.combine(self.day, self.starts or time.min) <= self._time_in_campaign()

    @property
    def is_awarded(self) -> bool:
        return self.attendance_awards.standing().exists()

    def _time_in_campaign(self) -> datetime:
        return timezone.make_naive(timezone.now(), self.campaign.ruleset.zone)

    def checked_in_ids(self) -> set[UUID]:
        return set(self.check_ins.values_list("character", flat=True))

    def advance_revision(self) -> None:
        GameNight.objects.filter(pk=self.pk).update(revision=F("revision") + 1)

    def count_edit(self) -> None:
        GameNight.objects.filter(pk=self.pk).update(edits=F("edits") + 1)
        self.advance_revision()


class CheckIn(models.Model):
    game = models.ForeignKey(GameNight, models.CASCADE, related_name="check_ins")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # This is the code on the paper that they brought, if its QR code was scanned.
    scanned = models.CharField(max_length=LONGEST_CODE, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "character"], name="check_in_once")]

    def __str__(self) -> str:
        return f"{self.character_id} at {self.game_id}"


def _is_reversed() -> Exists:
    return Exists(EntryRow.objects.filter(reverses=OuterRef("entry")))


class AttendanceAwards(models.QuerySet["AttendanceAward"]):
    """The history says which are reversed, so a reversal made anywhere counts here."""

    def standing(self) -> Self:
        return self.filter(~_is_reversed())

    def taken_back(self) -> Self:
        return self.filter(_is_reversed())


class AttendanceAward(models.Model):
    """A history entry that a character has for a game. `campaigns.nights.awarding` makes them."""

    game = models.ForeignKey(GameNight, models.CASCADE, related_name="attendance_awards")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    entry = models.OneToOneField(EntryRow, models.CASCADE, related_name="+")
    # Staff asked for it, knowing that the player had an award for this game.
    extra = models.BooleanField(default=False)

    objects = AttendanceAwards.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "character"], condition=Q(extra=False), name="one_award_a_game"
            )
        ]

    def __str__(self) -> str:
        return f"Award to {self.character_id} for {self.game_id}"

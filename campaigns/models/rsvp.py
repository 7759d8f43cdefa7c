from secrets import token_urlsafe

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Member
from campaigns.models.nights import GameNight
from characters.models import Character


class Rsvp(models.Model):
    """A player's word on whether they are coming. `campaigns.rsvp.answers` reads and writes it."""

    game = models.ForeignKey(GameNight, models.CASCADE, related_name="rsvps")
    # It was given for this date, and does not count once the game has moved to another.
    day = models.DateField()
    # A player with no account is known by the character alone.
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    coming = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_rsvp_each")]

    def __str__(self) -> str:
        return f"Answer for {self.game_id}"


def new_feed_code() -> str:
    return token_urlsafe(24)


class CalendarFeed(models.Model):
    """Whoever has the code reads the campaign's dates, for as long as the member belongs to it."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    code = models.CharField(max_length=32, unique=True, default=new_feed_code)

    def __str__(self) -> str:
        return f"Calendar of {self.member_id}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:calendar_feed", args=[self.member.campaign.slug, self.code])

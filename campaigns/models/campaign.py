from secrets import token_urlsafe
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from characters import limits
from characters.models import Character, State
from rulesapp.engine.protocol import Engine
from rulesapp.models import Ruleset


def new_code() -> str:
    """Make the secret part of an invitation or a claim link."""
    return token_urlsafe(12)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    slug = models.SlugField(unique=True)
    # This holds the campaign's name too, so that a sheet can show it without knowing of campaigns.
    ruleset = models.OneToOneField(Ruleset, models.PROTECT, related_name="campaign")
    description = models.TextField(blank=True)
    # This is empty while nobody is invited.
    invite_code = models.CharField(max_length=32, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:home", args=[self.slug])

    @property
    def name(self) -> str:
        return self.ruleset.name

    @property
    def engine(self) -> Engine:
        return self.ruleset.engine

    @property
    def characters(self) -> models.QuerySet[Character]:
        return Character.objects.filter(ruleset=self.ruleset_id)

    @property
    def approved_characters(self) -> models.QuerySet[Character]:
        return self.characters.filter(state=State.APPROVED, archived=False)

    def title_of(self, role: "Role") -> str:
        return self.engine.staff_title if role == Role.STAFF else role.label

    def player_names(self) -> dict[int | None, str]:
        """Return what staff call each member, by user id."""
        return dict(self.members.values_list("user", "name"))


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    # A Door checks players in, and is a player in every other way.
    DOOR = "door", "Door"
    # Each game has its own title for this one, such as Yarn Spinner.
    STAFF = "staff", "Staff"
    OWNER = "owner", "Owner"


STAFF_ROLES = (Role.STAFF, Role.OWNER)


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    # This is the name that staff know them by.
    name = models.CharField(max_length=limits.NAME)
    # This is only their own choice. `campaigns.in_play` works out which one they play.
    active_character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="member_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.campaign.title_of(Role(self.role))

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF_ROLES

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def works_the_door(self) -> bool:
        return self.is_staff or self.role == Role.DOOR


class Removal(models.Model):
    """Someone whom staff have removed. No link lets them in again until staff do."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # This is the name that staff knew them by.
    name = models.CharField(max_length=limits.NAME)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="removed_once")]

    def __str__(self) -> str:
        return self.name

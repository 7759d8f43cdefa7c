from typing import TYPE_CHECKING
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters import limits
from characters.kit.things import things_as_text
from characters.story import STORY_FIELDS, UNNAMED, Story
from rulesapp.engine.protocol import Engine
from rulesapp.models import Ruleset

if TYPE_CHECKING:
    from characters.models.play import KitRow


class State(models.TextChoices):
    DRAFT = "draft", "Draft"
    SUBMITTED = "submitted", "Submitted"
    SENT_BACK = "sent_back", "Sent back"
    # It has XP from elsewhere, and comes into the campaign only if staff accept that history.
    APPLYING = "applying", "Asking to join"
    APPROVED = "approved", "Approved"
    RETIRED = "retired", "Retired"


UNAPPROVED = (State.DRAFT, State.SUBMITTED, State.SENT_BACK)


class Handedness(models.TextChoices):
    SAME = "", "Same as the player"
    RIGHT = "right", "Right-handed"
    LEFT = "left", "Left-handed"


class Character(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    # Nobody owns a campaign's own characters: all its staff keep them.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="characters"
    )
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="characters")
    # Once this character is approved, it takes the place of that one.
    rebuild_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="rebuilds")

    name = models.CharField(max_length=limits.NAME)
    concept = models.CharField(max_length=limits.CONCEPT, blank=True)
    background = models.TextField(max_length=limits.LONG_TEXT, blank=True)
    handedness = models.CharField(max_length=5, choices=Handedness, blank=True)
    notes = models.TextField(max_length=limits.LONG_TEXT, blank=True)
    # This is a digest of its `Portrait`, or "" if it has none.
    portrait_version = models.CharField(max_length=16, blank=True)

    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    archived = models.BooleanField(default=False)
    # It was death that retired it.
    died = models.BooleanField(default=False)
    # These are the house rules as they stood when creation ended.
    created_under = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    # These two sum up its marks of money. Until one opens the purse, it begins at today's wealth.
    purse_opening = models.BigIntegerField(null=True)
    purse_change = models.BigIntegerField(default=0)
    # A campaign owes it no income for any payday up to this moment.
    income_settled_at = models.DateTimeField(default=timezone.now)

    # A secret edit moves only the staff's revision, or polling would tell the player of it.
    revision = models.PositiveIntegerField(default=0)
    staff_revision = models.PositiveIntegerField(default=0)
    last_position = models.PositiveIntegerField(default=0)

    # This is null while nothing waits for staff.
    waiting_since = models.DateTimeField(null=True, db_index=True)
    # Staff have decided or said something that the player has not yet read.
    has_news = models.BooleanField(default=False)
    # A change of the campaign's rules has touched it, and the player has not yet read how.
    has_rule_news = models.BooleanField(default=False)
    # The player has written, and staff have not yet answered or set it aside.
    has_question = models.BooleanField(default=False)

    class Meta:
        permissions = [("run_character", "Is staff for the character")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def engine(self) -> Engine:
        return self.ruleset.engine

    @property
    def staff(self) -> str:
        """Return what this game calls its staff, such as "Yarn Spinners"."""
        return f"{self.engine.staff_title}s"

    @property
    def kit_rows(self) -> "list[KitRow]":
        """These are read once. A list of characters should prefetch "kit"."""
        models.prefetch_related_objects([self], "kit")
        return list(self.kit.all())

    @property
    def gear(self) -> str:
        return things_as_text(row.item for row in self.kit_rows)

    @property
    def story(self) -> Story:
        return Story(**{name: getattr(self, name) for name in STORY_FIELDS})

    @property
    def is_unnamed(self) -> bool:
        return self.name == UNNAMED

    @property
    def state_in_words(self) -> str:
        """Return the state in words. Outside a campaign there is nobody to approve."""
        if self.state == State.RETIRED and self.died:
            return "Dead"
        if self.state == State.APPROVED and not self.ruleset.reviewed:
            return "Finished"
        return self.get_state_display()

    @property
    def is_provisional(self) -> bool:
        return self.state not in (State.APPROVED, State.RETIRED)

    @property
    def is_open_rebuild(self) -> bool:
        return self.rebuild_of_id is not None and self.is_provisional

    @property
    def rebuild(self) -> "Character | None":
        """Return the draft or the character that replaces this one."""
        # Every sheet asks, and few have one. Asking only whether there is a row costs a third.
        return self.rebuilds.order_by("created_at").last() if self.rebuilds.exists() else None

from datetime import date, tzinfo
from typing import Any
from uuid import uuid4

from django.db import models
from django.utils import timezone

from rulesapp.engine.protocol import Engine
from rulesapp.games import engine_of
from rulesapp.registry import FIRST_GAME
from rulesapp.time_zones import zone_in_force


class Ruleset(models.Model):
    """A game as one group plays it. A campaign has its own; other characters share the standard."""

    game = models.CharField(max_length=40)
    # Whose rules these are: the campaign's name, or nothing outside a campaign.
    name = models.CharField(max_length=80, blank=True)
    # The campaign's, such as America/Chicago. Empty until its staff confirm one, and outside one.
    time_zone = models.CharField(max_length=64, blank=True)
    standard = models.BooleanField(default=False)
    # Only those that differ from the defaults.
    house_rules = models.JSONField(default=dict)
    # See `rulesapp.catalogue.entries.Homebrew`.
    homebrew = models.JSONField(default=dict)
    # Staff approve characters and some of their choices.
    reviewed = models.BooleanField(default=False)
    # New after every change to the rules, so that whatever is cached under the old one lapses.
    version = models.UUIDField(default=uuid4)
    # On a standard ruleset, this is a hash of the game's fixture files as they were last installed.
    fixtures_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(standard=True), name="one_standard_ruleset"
            )
        ]

    def __str__(self) -> str:
        return self.name or self.game

    @property
    def engine(self) -> Engine:
        return engine_of(self.game)

    @property
    def zone(self) -> tzinfo:
        return zone_in_force(self.reviewed, self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    def set_time_zone(self, name: str) -> None:
        if name != self.time_zone:
            # Open pages show dates, and follow the version.
            self.time_zone, self.version = name, uuid4()
            self.save(update_fields=["time_zone", "version"])

    @classmethod
    def standard_one(cls, game: str = FIRST_GAME) -> "Ruleset":
        return cls.objects.get(game=game, standard=True)

    @staticmethod
    def renew_versions(**filters: Any) -> None:
        """Each gets a version of its own, since cached rulebooks are told apart by it."""
        pks = Ruleset.objects.filter(**filters).values_list("pk", flat=True)
        renewed = [Ruleset(pk=pk, version=uuid4()) for pk in pks]
        Ruleset.objects.bulk_update(renewed, ["version"], batch_size=100)

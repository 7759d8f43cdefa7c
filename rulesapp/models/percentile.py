"""The percentile catalogue as rows. The game's `catalogue.specs` says what each field means."""

from django.db import models

from rulesapp.models.catalogue import CatalogueRow
from rulesapp.percentile.catalogue import specs


class PercentileSkill(CatalogueRow):
    spec = specs.Skill

    attributes = models.JSONField(default=list)
    base = models.JSONField(default=int)
    cost = models.PositiveSmallIntegerField()
    knowledge = models.BooleanField(default=False)
    specifics = models.CharField(max_length=10, default="none")
    suggestions = models.JSONField(default=list)
    native_base = models.PositiveSmallIntegerField(default=0)
    multiples = models.JSONField(default=list)
    tags = models.JSONField(default=list)


class BandRow(CatalogueRow):
    low = models.PositiveSmallIntegerField()
    high = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True


class Increment(BandRow):
    spec = specs.Increment

    roll = models.CharField(max_length=10)
    expected = models.PositiveSmallIntegerField()


class KnowledgePrice(BandRow):
    spec = specs.KnowledgePrice

    times = models.PositiveSmallIntegerField()


class KnowledgeLevel(CatalogueRow):
    spec = specs.Level

    skill = models.SlugField(max_length=60)
    level = models.PositiveSmallIntegerField()
    fights = models.BooleanField(default=True)
    combat = models.JSONField(null=True)
    dodge = models.JSONField(null=True)


CATALOGUE_MODELS = (PercentileSkill, Increment, KnowledgePrice, KnowledgeLevel)

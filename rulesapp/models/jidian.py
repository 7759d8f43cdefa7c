"""The Ji Dian catalogue as rows. `rulesapp.jidian.catalogue.specs` says what each field means."""

from django.db import models

from rulesapp.jidian.catalogue import specs
from rulesapp.models.catalogue import CatalogueRow


class Skill(CatalogueRow):
    spec = specs.Skill

    attributes = models.JSONField(default=list)
    trained_only = models.BooleanField(default=False)
    specialty = models.CharField(max_length=10, default="none")
    specialties = models.JSONField(default=list)
    specialty_aliases = models.JSONField(default=dict)
    unrelated_specialties = models.BooleanField(default=False)
    requires = models.JSONField(default=list)
    tags = models.JSONField(default=list)
    defends = models.JSONField(null=True)
    free = models.JSONField(null=True)
    play = models.JSONField(default=dict)


class TraitRow(CatalogueRow):
    levels = models.JSONField(default=list)
    family = models.CharField(max_length=60, blank=True)
    repeatable = models.BooleanField(default=False)
    detail = models.JSONField(null=True)
    price_questions = models.JSONField(default=list)
    needs_approval = models.BooleanField(default=False)
    staff_priced = models.BooleanField(default=False)
    plot_hook = models.BooleanField(default=False)
    effects = models.JSONField(default=list)

    class Meta:
        abstract = True


class Boon(TraitRow):
    spec = specs.Boon

    downtime = models.JSONField(null=True)


class Hitch(TraitRow):
    spec = specs.Hitch

    needs_approval = models.BooleanField(default=True)


class TalentGroup(CatalogueRow):
    spec = specs.TalentGroup

    cp = models.PositiveSmallIntegerField()
    skills = models.JSONField(default=list)
    picks = models.JSONField(default=list)
    bonus = models.SmallIntegerField(default=1)
    needs_approval = models.BooleanField(default=False)


class Sphere(CatalogueRow):
    spec = specs.Sphere

    needs_approval = models.BooleanField(default=False)


CATALOGUE_MODELS = (Skill, Boon, Hitch, TalentGroup, Sphere)

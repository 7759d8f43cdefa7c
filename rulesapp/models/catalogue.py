"""The built-in rules as rows. A campaign's homebrew is never among them: its ruleset holds that."""

from typing import ClassVar

from django.db import models
from pydantic import ValidationError

from rulesapp.catalogue.entries import CatalogueError, NamedEntries
from rulesapp.catalogue.spec import Named
from rulesapp.games import engine_of
from rulesapp.registry import JI_DIAN, PERCENTILE
from rulesapp.text.json_errors import cause_of, place_in_words


class CatalogueManager(models.Manager["CatalogueRow"]):
    def get_by_natural_key(self, key: str) -> "CatalogueRow":
        return self.get(key=key)


class CatalogueRow(models.Model):
    """A field that a fixture leaves out takes its default, which must be the same as the spec's."""

    spec: ClassVar[type[Named]]

    key = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=80)
    summary = models.TextField()
    aliases = models.JSONField(default=list)
    topic = models.CharField(max_length=60, blank=True)
    keywords = models.JSONField(default=list)
    ours = models.BooleanField(default=False)

    objects = CatalogueManager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def natural_key(self) -> tuple[str]:
        return (self.key,)

    def as_spec(self) -> Named:
        try:
            return self.spec.model_validate(self, from_attributes=True)
        except ValidationError as error:
            first = error.errors()[0]
            place = f"The {self.spec.kind} “{self.key}”, at {place_in_words(first['loc'])}"
            raise CatalogueError(f"{place}: {cause_of(first, {})}") from error


def catalogue_models(game: str) -> tuple[type[CatalogueRow], ...]:
    # The games' models import this module, so they are imported only now.
    from rulesapp.models import jidian, percentile

    return {JI_DIAN: jidian.CATALOGUE_MODELS, PERCENTILE: percentile.CATALOGUE_MODELS}[game]


def stored_catalogue(game: str) -> NamedEntries:
    rows = (row for model in catalogue_models(game) for row in model.objects.all())
    return engine_of(game).catalogue(row.as_spec() for row in rows)

"""The built-in rules as rows. A campaign's homebrew is never among them: its ruleset holds that."""

from typing import ClassVar

from django.db import models

from rulesapp.registry import part
from rulesapp.spec import Named


class CatalogueRow(models.Model):
    spec: ClassVar[type[Named]]

    key = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=80)
    summary = models.TextField()
    aliases = models.JSONField(default=list)
    ours = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def spec_fields(cls) -> set[str]:
        return {field.name for field in cls._meta.fields if not field.primary_key}

    def as_spec(self) -> Named:
        return self.spec.model_validate(self, from_attributes=True)


def catalogue_models(game: str) -> tuple[type[CatalogueRow], ...]:
    found: tuple[type[CatalogueRow], ...] = part(game, "rulesapp.models.{}:CATALOGUE_MODELS")
    return found

"""Which tables and rows a backup holds. A new model is among them without being named here."""

from collections.abc import Collection
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model, QuerySet

from campaigns.models.pack import Pack, PackLine
from hitchpost.backup.archive import MigrationKey
from rulesapp.models.catalogue import catalogue_models
from rulesapp.registry import PACKAGES

# A backup that went astray must not hold anybody's sign-in.
LEFT_OUT = {"django_session"}
TEMPORARY = {Pack._meta.db_table, PackLine._meta.db_table}


def models_at(
    loader: MigrationLoader, migrations: Collection[MigrationKey]
) -> dict[str, type[Model]]:
    """By table, as these migrations left them."""
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: model
        for model in models
        if model._meta.managed and not model._meta.proxy and model._meta.db_table not in LEFT_OUT
    }


def fields_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    fields = model._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def rows_of(model: type[Model]) -> QuerySet[Model, tuple[Any, ...]]:
    """Less the built-in rules, which each release brings, and game packs, which last for days."""
    rows = model._base_manager.order_by("pk")
    built_in = {each._meta.db_table for game in PACKAGES for each in catalogue_models(game)}
    if model._meta.db_table in built_in | TEMPORARY:
        rows = rows.none()
    return rows.values_list(*(field.attname for field in fields_of(model).values()))

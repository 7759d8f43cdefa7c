"""Which tables and rows a backup holds. A new model is among them without being named here."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django_tasks_db.models import DBTaskResult

from campaigns.models.pack import Pack, PackLine
from characters.models.receipt import Receipt
from hitchpost.backup.archive import MigrationKey

# A backup that went astray must not hold anybody's sign-in, or the replies that they were sent.
LEFT_OUT = {"django_session", Receipt._meta.db_table}
TEMPORARY = {Pack._meta.db_table, PackLine._meta.db_table}
# Queued mail may hold a link that resets a password. The app's migrations are left out as well,
# since one of them cannot be reversed.
TASKS_APP = DBTaskResult._meta.app_label
BATCH = 500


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


def rows_of(model: type[Model]) -> Iterator[tuple[Any, ...]]:
    """A game pack lasts only for days, so its tables are saved empty."""
    if model._meta.db_table in TEMPORARY:
        return
    names = [field.attname for field in fields_of(model).values()]
    rows, key = model._base_manager.order_by("pk").values_list(*names), model._meta.pk.attname
    # In batches by key: without server-side cursors, `iterator` would fetch the whole table.
    batch = list(rows[:BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1][names.index(key)])[:BATCH])

"""Which tables and rows a backup holds. A new model is among them without being named here."""

from collections.abc import Iterator
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django_tasks_db.models import DBTaskResult

from campaigns.models.pack import Pack, PackChunk, PackLine, PackPart
from campaigns.models.summaries import RatingRow, Summary
from characters.models.jobs import Job, JobFile
from characters.models.receipt import Receipt
from hitchpost.backup.archive import MigrationKey
from hitchpost.hosting.upgrades import too_new_error

# A backup that went astray must not hold anybody's sign-in, or the replies that they were sent.
LEFT_OUT = {"django_session", Receipt._meta.db_table}
SAVED_EMPTY = {
    model._meta.db_table
    for model in (Job, JobFile, Pack, PackLine, PackPart, PackChunk, Summary, RatingRow)
}
# Queued mail may hold a link that resets a password. The app's migrations are left out as well,
# since one of them cannot be reversed.
TASKS_APP = DBTaskResult._meta.app_label
BATCH = 500


def models_after(migrations: list[MigrationKey], *, source: object) -> dict[str, type[Model]]:
    """Return the models as these migrations left them, by the names of their tables."""
    loader = MigrationLoader(None)
    if set(migrations) - set(loader.graph.nodes):
        raise too_new_error(source)
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: model
        for model in models
        if model._meta.managed and not model._meta.proxy and model._meta.db_table not in LEFT_OUT
    }


def fields_by_column(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {
        str(field.column): field
        for field in model._meta.get_fields(include_parents=False)
        if isinstance(field, Field) and not (field.many_to_many or field.generated)
    }


def rows_of(model: type[Model]) -> Iterator[tuple[Any, ...]]:
    """Jobs and packs last only for days, and summaries are made again, so none is saved."""
    if model._meta.db_table in SAVED_EMPTY:
        return
    names = [field.attname for field in fields_by_column(model).values()]
    rows, key = model._base_manager.order_by("pk").values_list(*names), model._meta.pk.attname
    # Rows come in batches by key. Without server-side cursors, `iterator` would fetch them all.
    batch = list(rows[:BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1][names.index(key)])[:BATCH])

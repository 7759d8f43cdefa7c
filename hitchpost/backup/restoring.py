"""Restoring a backup in one transaction, so that a fault at any point changes nothing.

The tables are emptied and taken back to the migrations that the backup records. Its rows go in,
and are then migrated as they would have been by an upgrade.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from django.apps import apps
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from hitchpost.backup.archive import (
    DAMAGE_ERRORS,
    NOUNS_BY_TABLE,
    Manifest,
    Table,
    counts_in_words,
    damaged_error,
    open_backup,
    read_rows,
)
from hitchpost.backup.saving import back_up, unused_dated_path
from hitchpost.backup.tables import TASKS_APP, fields_by_column, models_after
from hitchpost.hosting.data_dir import backups_dir
from hitchpost.hosting.upgrades import apply_migrations
from rulesapp.models import Ruleset

BATCH = 100


class RestoredBackup(NamedTuple):
    manifest: Manifest
    # The data that it replaced was backed up here.
    replaced: Path | None


def restore_backup(path: Path, *, overwrite: bool) -> RestoredBackup:
    with open_backup(path) as (archive, manifest):
        models = _models_of_backup(path, manifest)
        replaced = _back_up_first() if overwrite and User.objects.exists() else None
        # SQLite alters a table only with its checks off, and can't turn them off once begun.
        with connection.constraint_checks_disabled(), transaction.atomic():
            if not overwrite:
                _check_install_is_empty()
            _empty_tables()
            _migrate_back(manifest)
            for name, model in models.items():
                _insert_rows(archive, model, manifest.tables[name])
            _check_references(path)
            _run_sql(connection.ops.sequence_reset_sql(no_style(), list(models.values())))
            apply_migrations()
            # Revisions have gone back, so running servers and open pages must not trust theirs.
            cache.clear()
            Ruleset.renew_versions()
    return RestoredBackup(manifest, replaced)


def _back_up_first() -> Path:
    file = unused_dated_path(backups_dir() / "before-restore.zip", timezone.now())
    try:
        back_up(file)
    except CommandError as error:
        raise CommandError(f"{error} Without that backup, nothing was restored.") from None
    return file


def _models_of_backup(path: Path, manifest: Manifest) -> dict[str, type[Model]]:
    models = models_after(manifest.migrations, source=path)
    expected = {name: sorted(fields_by_column(model)) for name, model in models.items()}
    found = {name: sorted(table.columns) for name, table in manifest.tables.items()}
    if not found or found != expected:
        raise damaged_error(path, f"its tables are not those of Hitchpost {manifest.release}")
    return models


def _check_install_is_empty() -> None:
    models = (model for model in apps.get_models() if model._meta.db_table in NOUNS_BY_TABLE)
    rows = {model._meta.db_table: model._base_manager.count() for model in models}
    if any(rows.values()):
        raise CommandError(
            f"this install already has {counts_in_words(rows)}. "
            "To replace them, add --overwrite, which backs them up first."
        )


def _empty_tables() -> None:
    """Restarting PostgreSQL's sequences also makes a later change to them part of a rollback."""
    # The migrations also know of models that this process has not imported.
    state = MigrationLoader(connection).project_state()
    models = state.apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models if not model._meta.proxy]
    _run_sql(connection.ops.sql_flush(no_style(), tables, reset_sequences=True))


def _migrate_back(manifest: Manifest) -> None:
    executor = MigrationExecutor(connection)
    leaves = executor.loader.graph.leaf_nodes()
    later: list[tuple[Migration, bool]] = [
        (migration, True)
        for migration, _ in reversed(executor.migration_plan(leaves, clean_start=True))
        if (migration.app_label, migration.name) not in manifest.migrations
        and migration.app_label != TASKS_APP
    ]
    if later:
        executor.migrate(None, plan=later)


def _insert_rows(archive: ZipFile, model: type[Model], table: Table) -> None:
    """This uses plain SQL, since saving a model would stamp its rows with today's date."""
    name, quote = model._meta.db_table, connection.ops.quote_name
    columns, values = ", ".join(map(quote, table.columns)), ", ".join(["%s"] * len(table.columns))
    insert = f"INSERT INTO {quote(name)} ({columns}) VALUES ({values})"  # noqa: S608
    rows = _prepared_rows(archive, model, table)
    try:
        with connection.cursor() as cursor:
            while batch := list(islice(rows, BATCH)):
                cursor.executemany(insert, batch)
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(
            f"the database refused {name}: {reason}. Nothing was restored."
        ) from None
    if model._base_manager.count() != table.rows:
        raise damaged_error(archive.filename, f"{name} should have {table.rows:,} rows")


def _prepared_rows(archive: ZipFile, model: type[Model], table: Table) -> Iterator[list[Any]]:
    name, database = model._meta.db_table, transaction.get_connection()
    fields = [fields_by_column(model)[column] for column in table.columns]
    try:
        for row in read_rows(archive, name):
            pairs = zip(fields, row, strict=True)
            yield [f.get_db_prep_save(f.to_python(value), database) for f, value in pairs]
    except (*DAMAGE_ERRORS, TypeError, ValidationError):
        raise damaged_error(archive.filename, f"a row of {name} can't be read") from None


def _check_references(path: Path) -> None:
    try:
        connection.check_constraints()
    except IntegrityError:
        raise damaged_error(path, "a row refers to one that is missing") from None


def _run_sql(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)

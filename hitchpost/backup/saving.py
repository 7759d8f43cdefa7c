"""Making a backup: one moment's data, and a file that is either whole or not there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from hitchpost import __version__
from hitchpost.backup.archive import (
    FORMAT,
    MANIFEST,
    Manifest,
    Table,
    is_backup,
    too_new,
    write_rows,
)
from hitchpost.backup.tables import fields_of, models_at, rows_of
from hitchpost.data_dir import data_dir

# Not `atomic`, which on SQLite takes the write lock and would keep every player waiting.
BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}
INSTALL_FILES = (
    "hitchpost.sqlite3",
    "hitchpost.sqlite3-wal",
    "hitchpost.sqlite3-shm",
    "secret_key",
)


def back_up(path: Path) -> Manifest:
    try:
        with (
            _replacing(_destination(path)) as file,
            ZipFile(file, "w", ZIP_DEFLATED) as archive,
            _snapshot(),
        ):
            return _write(archive)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}.") from None


def _write(archive: ZipFile) -> Manifest:
    loader, made_at = MigrationLoader(connection), timezone.now()
    migrations = sorted(loader.applied_migrations)
    if not loader.graph.nodes.keys() >= set(migrations):
        raise too_new("this database")  # some of its tables would be left out
    tables = {
        name: Table(
            columns=list(fields_of(model)),
            rows=write_rows(archive, name, rows_of(model).iterator(chunk_size=100)),
        )
        for name, model in models_at(loader, migrations).items()
    }
    manifest = Manifest(
        format=FORMAT, release=__version__, made_at=made_at, migrations=migrations, tables=tables
    )
    archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _destination(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise CommandError(f"{path} is not a file. Give a name such as hitchpost-backup.zip.")
    if target.parent == data_dir().resolve() and target.name in INSTALL_FILES:
        raise CommandError(f"{path} is part of this install. Give the backup another name.")
    if target.exists() and target.stat().st_size:
        _check_replaceable(path)
    return target


def _check_replaceable(path: Path) -> None:
    """A slip in the name, or a nightly job without the server's settings, must cost nothing."""
    if not is_backup(path):
        raise CommandError(f"{path} is there already, and is not a backup. Give another name.")
    if not User.objects.exists():
        raise CommandError(
            f"this install has no accounts, so {path} is left as it is. "
            "Are HITCHPOST_DATA_DIR and DATABASE_URL set as they are for the server?"
        )


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    """A file that only its owner can read, which takes the target's place once it is complete."""
    descriptor, name = mkstemp(dir=target.parent, prefix=".hitchpost-", suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)

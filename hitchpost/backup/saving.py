"""Making a backup: one moment's data, and a file that is either whole or not there."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from errno import ENOSPC
from itertools import chain, count
from pathlib import Path
from shutil import disk_usage
from tempfile import mkstemp
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from hitchpost import __version__
from hitchpost.backup.archive import (
    DAMAGE_ERRORS,
    FORMAT,
    MANIFEST,
    NOUNS_BY_TABLE,
    Manifest,
    Table,
    is_backup,
    open_backup,
    read_rows,
    write_rows,
)
from hitchpost.backup.tables import TASKS_APP, fields_by_column, models_after, rows_of
from hitchpost.hosting.data_dir import SQLITE_FILE, data_dir
from rulesapp.models.catalogue import catalogue_models
from rulesapp.registry import PACKAGES

# On SQLite, `atomic` would take the write lock and keep every player waiting.
BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}
INSTALL_FILES = (SQLITE_FILE, f"{SQLITE_FILE}-wal", f"{SQLITE_FILE}-shm", "secret_key")
TIME_IN_A_NAME = "%Y-%m-%d-%H%M%S"
ROWS_BETWEEN_CHECKS = 200


class SavedBackup(NamedTuple):
    manifest: Manifest
    # If the backup that had this name was too different to replace, it is now here.
    kept: Path | None


def back_up(path: Path, *, leave_free: int = 0) -> SavedBackup:
    """Give up rather than leave fewer than `leave_free` bytes on the disk."""
    if not User.objects.exists():
        raise CommandError(
            "this install has no accounts, so there is nothing to back up. "
            "Are HITCHPOST_DATA_DIR and DATABASE_URL set as they are for the server?"
        )
    try:
        target = _checked_destination(path)
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _replacing_file(target) as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive, _consistent_snapshot():
                manifest = _write_tables(archive, target.parent, leave_free)
            kept = _keep_unless_outdated(target, manifest)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}.") from None
    return SavedBackup(manifest, kept)


def unused_dated_path(path: Path, moment: datetime) -> Path:
    """Return the path with the time in its name, and a number too if that is taken."""
    stem = f"{path.stem}-{moment.astimezone(UTC):{TIME_IN_A_NAME}}"
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(each for each in map(path.with_stem, stems) if not each.exists())


def _write_tables(archive: ZipFile, folder: Path, leave_free: int) -> Manifest:
    def while_there_is_room(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
        for number, row in enumerate(rows):
            if number % ROWS_BETWEEN_CHECKS == 0 and disk_usage(folder).free < leave_free:
                raise OSError(ENOSPC, "the disk is nearly full")
            yield row

    applied, made_at = MigrationLoader(connection).applied_migrations, timezone.now()
    migrations = sorted((app, name) for app, name in applied if app != TASKS_APP)
    tables = {
        name: Table(
            columns=list(fields_by_column(model)),
            rows=write_rows(archive, name, while_there_is_room(rows_of(model))),
        )
        for name, model in models_after(migrations, source="this database").items()
    }
    manifest = Manifest(
        format=FORMAT, release=__version__, made_at=made_at, migrations=migrations, tables=tables
    )
    archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


@contextmanager
def _consistent_snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _checked_destination(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise CommandError(f"{path} is not a file. Give a name such as hitchpost-backup.zip.")
    if target.parent == data_dir().resolve() and target.name in INSTALL_FILES:
        raise CommandError(f"{path} is part of this install. Give the backup another name.")
    if _holds_something(target) and not is_backup(target):
        raise CommandError(f"{path} is there already, and is not a backup. Give another name.")
    return target


def _holds_something(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def _keep_unless_outdated(old: Path, new: Manifest) -> Path | None:
    """A slip in the name, or a nightly job without the server's settings, must cost nothing."""
    if not _holds_something(old) or _is_outdated_by(old, new):
        return None
    return old.rename(unused_dated_path(old, datetime.fromtimestamp(old.stat().st_mtime, UTC)))


def _is_outdated_by(path: Path, new: Manifest) -> bool:
    """It is if most of its accounts are still here, with at least half as much of everything."""
    users = User._meta.db_table
    try:
        with open_backup(path) as (archive, old):
            column = old.tables[users].columns.index("date_joined")
            # To the microsecond, this tells an account from its namesake on another install.
            joined = [datetime.fromisoformat(row[column]) for row in read_rows(archive, users)]
    except (CommandError, *DAMAGE_ERRORS):
        return False  # There is no telling what it holds.
    here = set(User.objects.values_list("date_joined", flat=True))
    still_here = sum(moment in here for moment in joined)
    sizes = zip(_sizes_to_compare(new), _sizes_to_compare(old), strict=True)
    return 2 * still_here >= len(joined) and all(2 * now >= then for now, then in sizes)


def _sizes_to_compare(manifest: Manifest) -> list[int]:
    rows = manifest.row_counts
    # Every install has the catalogues, so they would hide how much else has gone.
    catalogues = {model._meta.db_table for game in PACKAGES for model in catalogue_models(game)}
    total = sum(size for name, size in rows.items() if name not in catalogues)
    return [total, *(rows.get(name, 0) for name in NOUNS_BY_TABLE)]


@contextmanager
def _replacing_file(target: Path) -> Iterator[BinaryIO]:
    """Open a file that only its owner can read, and move it to the target once it is complete."""
    descriptor, name = mkstemp(dir=target.parent, prefix=f".{target.stem[:20]}-", suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)

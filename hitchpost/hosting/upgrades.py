"""Bringing the database up to this release, with a way back."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from hitchpost.hosting.data_dir import data_dir

logger = logging.getLogger(__name__)


def upgrade_database() -> None:
    loader = MigrationLoader(connection)
    known, applied = set(loader.graph.nodes), set(loader.applied_migrations)
    if applied - known:
        raise too_new_error("the database")
    if applied == known:
        return
    if applied and connection.vendor == "sqlite":
        # The name follows the schema, so that an upgrade which fails halfway and is tried again
        # neither replaces the first copy nor fills the disk with new ones.
        copy = data_dir() / f"before-upgrade-{len(applied):03}.sqlite3"
        _copy_sqlite(copy)
        logger.info("Upgrading the database. A copy of it as it was is in %s", copy)
    apply_migrations()


def too_new_error(what: object) -> CommandError:
    return CommandError(f"{what} is from a newer Hitchpost. Upgrade this one first.")


def apply_migrations() -> None:
    """Unlike `manage.py migrate`, this also works inside one transaction."""

    def check_constraints(action: str, *args: object) -> None:
        # PostgreSQL will not alter a table while checks of its changed rows are pending.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, progress_callback=check_constraints)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", interactive=False, verbosity=0)  # Its signal loads the rules.


def _copy_sqlite(target: Path) -> None:
    partial = target.with_suffix(".partial")
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"cannot copy the database to {target} ({error}), so it was not upgraded. "
            "Is the disk full?"
        ) from error
    finally:
        partial.unlink(missing_ok=True)

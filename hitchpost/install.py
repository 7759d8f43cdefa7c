"""Makes an install ready for use, so that any command can be the first."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from hitchpost.data_dir import data_dir, locked

_ADVISORY_LOCK = zlib.crc32(b"hitchpost install")


def prepare() -> None:
    """Start Django, migrate if need be and load the rules. Safe in many processes at once."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitchpost.settings")
    django.setup()
    from rulesapp.loading import load_rules  # its models need Django started

    _check_data_dir()
    with _postgresql_lock() if connection.vendor == "postgresql" else _sqlite_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        load_rules()


def _check_data_dir() -> None:
    try:
        with locked("install.lock"):
            str(settings.SECRET_KEY)  # made on first use
    except OSError as error:
        raise CommandError(
            f"cannot write to the data folder {data_dir()} ({error.strerror}). "
            "Set HITCHPOST_DATA_DIR to a folder of yours."
        ) from error


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    with locked("install.lock"):
        try:
            connection.ensure_connection()
        except DatabaseError as error:
            file = connection.settings_dict["NAME"]
            raise CommandError(f"cannot open the database {file}: {error}") from error
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    import psycopg  # slow to import, and most installs never need it

    # A connection of its own: the pool would retry a wrong address, then hide the reason.
    try:
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(f"cannot open the database in DATABASE_URL: {error}") from error
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield

"""Makes an install ready for use, so that any command can be the first."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from hitchpost.hosting import upgrades
from hitchpost.hosting.data_dir import data_dir, locked_file, make_database_private
from hitchpost.hosting.exclusive import exclusive_transaction
from hitchpost.outages import outage_reason


def prepare_install() -> None:
    """Start Django, migrate if need be and load the rules. Many processes may do so at once."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitchpost.settings")
    django.setup()
    from rulesapp.catalogue.install import load_changed_fixtures  # Its models need Django started.

    _check_data_dir()
    with _postgresql_lock() if connection.vendor == "postgresql" else _sqlite_lock():
        upgrades.upgrade_database()
        load_changed_fixtures()


def _check_data_dir() -> None:
    try:
        with locked_file("install.lock"):
            str(settings.SECRET_KEY)  # The first use of the key writes its file.
    except OSError as error:
        raise CommandError(
            f"cannot write to the data folder {data_dir()} ({error.strerror}). "
            "Set HITCHPOST_DATA_DIR to a folder of yours."
        ) from error


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    file = Path(connection.settings_dict["NAME"])
    # SQLite would open it all the same, and fail at the first change.
    if file.exists() and not os.access(file, os.W_OK):
        raise CommandError(f"cannot write to the database {file}. Does another user own it?")
    with locked_file("install.lock"):
        make_database_private(file)
        _check_connection(str(file))
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    _check_connection("in DATABASE_URL")
    with exclusive_transaction("hitchpost install"):
        yield


def _check_connection(where: str) -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(f"cannot open the database {where}: {outage_reason(error)}") from error

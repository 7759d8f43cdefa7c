"""Work that only one of the servers on a database may do at a time."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def exclusive_transaction(name: str) -> Iterator[None]:
    """Wait for any other transaction of this name. SQLite has only one writer anyway."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            # A session's lock would not do: behind PgBouncer, the session outlives us and keeps it.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield

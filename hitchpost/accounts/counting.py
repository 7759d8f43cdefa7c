"""Where the sign-in limits keep their counts."""

import pickle
from base64 import b64encode
from datetime import timedelta
from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import connection
from django.utils import timezone

# allauth waits a second for a lock. One left behind by a crash must lapse sooner, or it would
# turn away everyone at that address.
LONGEST_LOCK = 0.8
ADD = """
    INSERT INTO hitchpost_cache (cache_key, value, expires) VALUES (%s, %s, %s)
    ON CONFLICT (cache_key) DO UPDATE SET value = excluded.value, expires = excluded.expires
    WHERE hitchpost_cache.expires < %s
"""


class Counts(DatabaseCache):
    def add(self, key: Any, value: Any, timeout: Any = 300, version: int | None = None) -> bool:
        """allauth takes its locks with this, and reads False as "too many tries".

        Django's own answers False to any fault, a full disk among them. This one raises.
        """
        now, as_stored = timezone.now(), connection.ops.adapt_datetimefield_value
        row = [
            self.make_and_validate_key(key, version),
            b64encode(pickle.dumps(value)).decode(),
            as_stored(now + timedelta(seconds=min(timeout, LONGEST_LOCK))),
        ]
        with connection.cursor() as cursor:
            cursor.execute(ADD, [*row, as_stored(now)])
            return bool(cursor.rowcount)

"""The cache in which attempts are counted, for allauth's limits and for ours."""

import time
from typing import Any

from django.core.cache.backends.db import DatabaseCache

from hitchpost.hosting.exclusive import exclusive_transaction

# allauth waits a second for a lock. One left behind by a crash must lapse sooner, or it would
# turn away everyone at that address.
LONGEST_LOCK_SECONDS = 0.8


class AttemptCache(DatabaseCache):
    def add(self, key: Any, value: Any, timeout: Any = 300, version: int | None = None) -> bool:
        """Take a lock for allauth, which reads False as "too many tries" and never reads `value`.

        Django's own `add` counts in whole seconds, and also returns False when the disk is full.
        Here the lock holds the time at which it lapses, and a failed commit raises.
        """
        with exclusive_transaction(key):
            if self.get(key, 0, version) > time.time():
                return False
            self.set(key, time.time() + LONGEST_LOCK_SECONDS, timeout, version)
        return True

"""Whether a background worker runs on this data folder.

Each holds a lock on a file. The system lets go of that however the process ends, so the answer is
never stale, and keeping it true takes no write.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import locks

from hitchpost.hosting.data_dir import locked_file, private_file

LOCK_FILE = "worker.lock"


@contextmanager
def running_as_worker() -> Iterator[None]:
    with locked_file(LOCK_FILE, locks.LOCK_SH):
        yield


def is_worker_running() -> bool:
    with private_file(LOCK_FILE) as file:
        if is_free := locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            locks.unlock(file)
        return not is_free

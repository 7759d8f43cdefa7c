"""Telling whether a background worker runs, without a write to the database."""

import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

SECONDS_BETWEEN_BEATS = 5
SILENT_AFTER = timedelta(seconds=20)


def beat_for_ever() -> None:
    """The worker runs this in a thread, so that it goes on during a long task or a backup."""
    while True:
        with suppress(OSError):
            _heartbeat_file().touch()
        time.sleep(SECONDS_BETWEEN_BEATS)


def worker_is_running() -> bool:
    """Another server's worker has its own data folder, and shows only by the tasks that it runs."""
    since = timezone.now() - SILENT_AFTER
    with suppress(OSError):
        if _heartbeat_file().stat().st_mtime > since.timestamp():
            return True
    return DBTaskResult.objects.filter(Q(started_at__gt=since) | Q(finished_at__gt=since)).exists()


def _heartbeat_file() -> Path:
    return Path(settings.DATA_DIR) / "worker-heartbeat"

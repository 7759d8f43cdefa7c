"""Runs a task again if its worker was killed. django-tasks-db would leave it "running" for ever.

A worker renews its task's `started_at` while it lives, so a task with an old one has no worker.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import Error, connection
from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_RENEWALS = 5.0
# This is longer than a renewal may have to wait for SQLite's write lock.
LEASE = timedelta(seconds=30)
# A task that kills every worker must not do so for ever.
MOST_RUNS = 5


@contextmanager
def renewing_lease(worker_id: str) -> Iterator[None]:
    """Keep the lease on whatever task this worker is running."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(SECONDS_BETWEEN_RENEWALS):
            running = DBTaskResult.objects.running()
            with suppress(Error):  # The next renewal may get through.
                claims = running.values_list("pk", "worker_ids")
                ours = [pk for pk, workers in claims if workers[-1:] == [worker_id]]
                running.filter(pk__in=ours).update(started_at=timezone.now())
            connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def requeue_abandoned() -> None:
    abandoned = DBTaskResult.objects.filter(
        Q(status=TaskResultStatus.RUNNING, started_at__lt=timezone.now() - LEASE)
        # This is how django-tasks-db records a task that a second Ctrl-C cut short.
        | Q(status=TaskResultStatus.FAILED, exception_class_path="builtins.SystemExit")
    )
    for pk, path, workers in abandoned.values_list("pk", "task_path", "worker_ids"):
        # The filter still applies, so that of two servers only the first changes the row.
        row = abandoned.filter(pk=pk)
        if len(workers) < MOST_RUNS:
            if row.update(status=TaskResultStatus.READY):
                logger.warning("The task %s was cut short, and will run again.", path)
        elif row.update(
            status=TaskResultStatus.FAILED, finished_at=timezone.now(), exception_class_path=""
        ):
            logger.error("The task %s was cut short %s times, and is given up.", path, MOST_RUNS)

"""What a feature subclasses to have the background worker do its long work."""

import time

from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from characters.models.jobs import UNFINISHED, Job, JobState

SECONDS_BETWEEN_REPORTS = 0.5


class JobEnded(Exception):
    """The job was cancelled, or another worker has ended it, so this run must store nothing."""


class Work:
    """One kind of job. Each step gets a new instance, perhaps on another server."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._reported_at = 0.0

    def check_access(self) -> None:
        """Raise Http404 or PermissionDenied unless `job.maker` may still do this, and see it."""
        raise NotImplementedError

    def take_step(self) -> None:
        """Do about a second of the work, and call `finish` after the last of it.

        A step may be cut short and taken again. `Refused` fails the job with its message.
        """
        raise NotImplementedError

    def discard(self) -> None:
        """Delete what the steps have stored, since the job was cancelled or has failed."""

    def report(self, done: int, total: int, message: str) -> None:
        """Move the progress bar. This raises `JobEnded` if the job has been cancelled."""
        if time.monotonic() - self._reported_at >= SECONDS_BETWEEN_REPORTS:
            self._update(done=done, total=total, message=message)
            self._reported_at = time.monotonic()

    @transaction.atomic
    def finish(self, url: str) -> None:
        """Call this in the transaction of the job's change, so that both happen once or neither."""
        self._update(state=JobState.DONE, result_url=url, message="")
        self.job.files.filter(is_result=False).delete()

    def _update(self, **fields: object) -> None:
        if not unfinished_jobs().filter(pk=self.job.pk).update(**fields):
            raise JobEnded


def work_of(job: Job) -> Work:
    kind: type[Work] = import_string(job.kind)
    return kind(job)


def unfinished_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state__in=UNFINISHED)

from datetime import timedelta
from http import HTTPStatus
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

KEPT_FOR = timedelta(days=1)


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (JobState.WAITING, JobState.RUNNING)


class Job(models.Model):
    """Long work that the background worker does for one account. Pages call it a task."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="jobs")
    # This is the dotted path of a subclass of `characters.jobs.work.Work`.
    kind = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    title = models.TextField()
    # This is the page on which the job can be started again.
    back_url = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=JobState, default=JobState.WAITING)
    # Only this queued task may take the next step, so a task that runs twice starts no second run.
    task_id = models.CharField(max_length=64, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # This says how far it has come, or why it failed.
    message = models.TextField(blank=True)
    result_url = models.TextField(blank=True)
    # A job that answers a request keeps its reply's status, headers and messages here.
    reply = models.JSONField(null=True)

    class Meta:
        ordering = ["made_at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.pk])

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def is_download(self) -> bool:
        return bool(self.reply and "Content-Disposition" in self.reply["headers"])

    @property
    def state_in_words(self) -> str:
        """A whole page in reply is a preview, or a form with its errors, and has saved nothing."""
        if self.was_refused:
            return "refused"
        is_a_page = self.reply and self.reply["status"] == HTTPStatus.OK and not self.is_download
        return "nothing saved" if is_a_page else self.state

    @property
    def was_refused(self) -> bool:
        """Its reply is a refusal, which is made to be shown beside the form and is no page."""
        return bool(self.reply and self.reply["status"] == HTTPStatus.UNPROCESSABLE_ENTITY)


class JobFile(models.Model):
    """What a job was sent, or what it made. It is in the database, which every server can read."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="files")
    is_result = models.BooleanField(default=False)
    name = models.TextField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name

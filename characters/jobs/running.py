"""Starting, running and ending jobs.

Each step is a task, which queues the next step behind everyone else's. An account's jobs run one
after another, so each account has one turn in every round.
"""

import logging
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django_tasks import TaskContext, TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from characters.jobs.progress import reporting_to
from characters.jobs.work import JobEnded, Work, unfinished_jobs, work_of
from characters.models.jobs import KEPT_FOR, Job, JobState
from rulesapp.engine.problems import Refused

logger = logging.getLogger(__name__)

QUEUE = "jobs"
MOST_UNFINISHED = 3
MOST_KEPT = 20
PAUSE = timedelta(seconds=1)
NO_LONGER_ALLOWED = "It is no longer there, or you may no longer do this."
SERVER_FAULT = "The server had a fault. Try again, and tell whoever hosts this site if it goes on."


@transaction.atomic
def start_job(kind: type[Work], maker: User, *, title: str, back_url: str, **arguments: Any) -> Job:
    """Queue the job, or raise `Refused`. The arguments must fit in JSON."""
    if unfinished_jobs().filter(maker=maker).count() >= MOST_UNFINISHED:
        raise Refused(
            "too-many-jobs",
            f"You have {MOST_UNFINISHED} tasks under way. "
            "Wait for one, or cancel one under “Your tasks” in the account menu.",
        )
    ended = maker.jobs.exclude(pk__in=unfinished_jobs()).order_by("-made_at")
    maker.jobs.filter(pk__in=list(ended.values_list("pk", flat=True)[MOST_KEPT - 1 :])).delete()
    job = Job(maker=maker, title=title, back_url=back_url, arguments=arguments)
    job.kind = f"{kind.__module__}.{kind.__name__}"
    job.task_id = take_turn.enqueue(str(job.pk)).id
    job.save(force_insert=True)
    return job


@task(takes_context=True, queue_name=QUEUE)
def take_turn(context: TaskContext, job_id: str) -> None:
    ours = unfinished_jobs().filter(pk=job_id, task_id=context.task_result.id)
    if (job := ours.select_related("maker").first()) is None:
        return
    must_wait = unfinished_jobs().filter(maker=job.maker, made_at__lt=job.made_at).exists()
    if not must_wait:
        ours.filter(state=JobState.WAITING).update(state=JobState.RUNNING)
        try:
            _take_step(job)
        except OperationalError as error:
            logger.error("The database failed during a job, which will go on: %s", error)
            must_wait = True
    with transaction.atomic():
        if ours.select_for_update().exists():
            turn = take_turn.using(run_after=timezone.now() + PAUSE) if must_wait else take_turn
            ours.update(task_id=turn.enqueue(job_id).id)


def _take_step(job: Job) -> None:
    work = work_of(job)
    try:
        # The check may switch to a campaign's time zone, which must not outlast the step.
        with timezone.override(None), reporting_to(work.report):
            if not job.maker.is_active:
                raise PermissionDenied
            work.check_access()
            work.take_step()
    except JobEnded:
        pass
    except Refused as refused:
        stop_job(job, JobState.FAILED, str(refused))
    except (Http404, PermissionDenied):
        stop_job(job, JobState.FAILED, NO_LONGER_ALLOWED)
    except OperationalError:
        raise
    except Exception:
        # A step that trips over what a cancellation has just deleted is no fault.
        if stop_job(job, JobState.FAILED, SERVER_FAULT):
            logger.exception("The job %s failed.", job.kind)


@transaction.atomic
def stop_job(job: Job, state: JobState, message: str = "") -> bool:
    """Cancel or fail the job. Return False if it had ended already."""
    if not unfinished_jobs().filter(pk=job.pk).update(state=state, message=message):
        return False
    job.files.all().delete()
    work_of(job).discard()
    return True


def fail_jobs_without_a_task() -> None:
    """A task is given up if it keeps killing its worker, and its job would then wait for ever."""
    queued = DBTaskResult.objects.filter(
        status__in=(TaskResultStatus.READY, TaskResultStatus.RUNNING)
    )
    for job in unfinished_jobs():
        if queued.filter(pk=job.task_id).exists():
            continue
        # The job may have moved on to its next task since it was read.
        if Job.objects.filter(pk=job.pk, task_id=job.task_id).exists():
            stop_job(job, JobState.FAILED, SERVER_FAULT)


def kept_jobs() -> QuerySet[Job]:
    return Job.objects.filter(made_at__gt=timezone.now() - KEPT_FOR) | unfinished_jobs()


def delete_old_jobs() -> None:
    old = Job.objects.exclude(pk__in=kept_jobs())
    if old.exists():
        old.delete()

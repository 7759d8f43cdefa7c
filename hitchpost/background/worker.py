"""The background worker of `hitchpost serve`.

django-tasks-db's own loop takes SQLite's write lock each time that it looks for a task. This one
only reads until there is something to do, and then has that loop run one task.
"""

import logging
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import uuid4

from django.core.management import CommandError, call_command
from django.db import Error, close_old_connections, connection
from django_tasks import DEFAULT_TASK_QUEUE_NAME, TaskResult, TaskResultStatus
from django_tasks.signals import task_finished
from django_tasks_db.models import DBTaskResult

from campaigns.news import mailing, reminding
from campaigns.purses.income import pay_income_due
from campaigns.summaries.refreshing import refresh_some_summaries
from characters.holding import delete_left_behind
from characters.jobs import running
from characters.jobs.long_requests import turn_is_over
from hitchpost.background import housekeeping, leases
from hitchpost.backup import automatic
from hitchpost.hosting.presence import running_as_worker
from hitchpost.hosting.server.processes import Supervisor, ignore_stop_signals
from hitchpost.outages import outage_reason

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 0.25
# Taps get nine tenths of a busy core. With more, they would wait for our write lock instead.
NICENESS = 10
# A job that has paused for others keeps its memory meanwhile.
MOST_PAUSED_JOBS = 3


@dataclass
class Duty:
    """Something that the worker does again and again. Its failure stops no other duty."""

    name: str
    function: Callable[[], object]
    seconds_between: float
    seconds_after_a_failure: float
    due_at: float = 0
    last_fault: str = ""

    def run_if_due(self) -> object:
        if time.monotonic() < self.due_at:
            return None
        try:
            result = self.function()
        except Exception as error:
            fault = outage_reason(error)
            if fault != self.last_fault:  # A whole outage is logged once.
                is_a_bug = not isinstance(error, Error | CommandError | OSError)
                logger.error("Could not %s: %s", self.name, fault, exc_info=is_a_bug)
            self.due_at = time.monotonic() + self.seconds_after_a_failure
            self.last_fault = fault
            return None
        self.due_at, self.last_fault = time.monotonic() + self.seconds_between, ""
        return result


@dataclass
class Rounds:
    chores: list[Duty]
    tasks: Duty
    jobs: Duty
    paused_jobs: int = 0

    def go_round(self) -> bool:
        """Return whether a queue had work."""
        for chore in self.chores:
            chore.run_if_due()
        # The two queues take turns, so that neither mail nor jobs can hold up the other.
        has_tasks = self.tasks.run_if_due()
        had_a_job = self.paused_jobs < MOST_PAUSED_JOBS and self.jobs.run_if_due()
        ignore_stop_signals()  # db_worker sets handlers of its own.
        return bool(has_tasks or had_a_job)

    def go_round_within_a_job(self, **signal: Any) -> None:
        if connection.in_atomic_block:
            return
        self.paused_jobs += 1
        try:
            self.go_round()
        finally:
            self.paused_jobs -= 1


@running_as_worker()
def run_worker(supervisor: Supervisor) -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    task_finished.connect(_log_failure)
    chores = [
        # Each data folder needs its own backup, whereas only one server would take a task.
        Duty("make the daily backup", automatic.back_up_if_due, 5, 45),
        Duty("look for abandoned tasks", leases.requeue_abandoned, 5, 5),
        Duty("look for abandoned jobs", running.fail_jobs_without_a_task, 5, 5),
        Duty("delete old jobs", running.delete_old_jobs, 600, 60),
        Duty("delete what an import left behind", delete_left_behind, 600, 60),
        Duty("queue the housekeeping", housekeeping.enqueue_if_due, 600, 60),
        Duty("pay the income", pay_income_due, 60, 60),
        Duty("refresh the summaries", refresh_some_summaries, 1, 30),
        Duty("mail the news", mailing.mail_due_news, 5, 60),
        Duty("remind the players", reminding.remind_players, 600, 60),
    ]
    rounds = Rounds(
        chores,
        tasks=Duty("run a task", run_tasks_for_a_second, 0, 5),
        jobs=Duty("run a job", partial(run_next_task, running.QUEUE), 0, 5),
    )
    turn_is_over.connect(rounds.go_round_within_a_job)
    supervisor.report_ready()
    was_busy = True
    while not supervisor.says_stop(within=0 if was_busy else SECONDS_BETWEEN_ROUNDS):
        close_old_connections()
        was_busy = rounds.go_round()


def run_tasks_for_a_second() -> bool:
    """Return whether more may be waiting."""
    until = time.monotonic() + 1
    while run_next_task():
        if time.monotonic() > until:
            return True
    return False


def run_next_task(queue: str = DEFAULT_TASK_QUEUE_NAME) -> bool:
    """Return whether a task was waiting."""
    if not DBTaskResult.objects.ready().filter(queue_name=queue).exists():
        return False
    worker_id = uuid4().hex
    with leases.renewing_lease(worker_id):
        call_command(
            "db_worker",
            queue_name=queue,
            batch=True,
            max_tasks=1,
            reload=False,
            startup_delay=False,
            worker_id=worker_id,
            verbosity=0,
        )
    return True


def _log_failure(task_result: "TaskResult[Any]", **kwargs: Any) -> None:
    """Leave out the task's arguments, which may hold a link that opens an account."""
    if task_result.status == TaskResultStatus.FAILED:
        path, traceback = task_result.task.module_path, task_result.errors[-1].traceback
        logger.error("The task %s failed.\n%s", path, traceback)

"""Doing the background worker's part in a test, inside the test's own transaction."""

from django_tasks import TaskContext
from django_tasks_db.models import DBTaskResult

from characters.jobs.running import take_turn


def take_next_turn():
    """Return whether a job's task was queued. One that is meant to pause does not."""
    queued = DBTaskResult.objects.filter(task_path=take_turn.module_path, status="READY")
    if (row := queued.order_by("enqueued_at").first()) is None:
        return False
    take_turn.call(TaskContext(task_result=row.task_result), *row.task_result.args)
    row.delete()
    return True


def run_jobs():
    while take_next_turn():
        pass

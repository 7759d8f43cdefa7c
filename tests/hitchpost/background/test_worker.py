from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from characters.models.receipt import Receipt
from hitchpost.background import housekeeping, leases
from hitchpost.background.worker import run_next_task
from tests.faults.servers import wait_until
from tests.visitors import run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)


def task_row(**fields):
    row = DBTaskResult.objects.filter(pk=housekeeping.keep_house.enqueue().id)
    row.update(**fields)
    return row


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_an_idle_worker_only_reads():
    task_row(status="SUCCESSFUL")
    with CaptureQueriesContext(connection) as queries:
        housekeeping.enqueue_if_due()
        leases.requeue_abandoned()
        assert not run_next_task()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_long_task_keeps_its_lease_and_only_an_abandoned_one_runs_again(monkeypatch):
    monkeypatch.setattr(leases, "SECONDS_BETWEEN_RENEWALS", 0.01)
    long, abandoned, deadly = (
        task_row(status="RUNNING", started_at=days_ago(1), worker_ids=workers)
        for workers in (["dead", "alive"], ["dead"], ["dead"] * leases.MOST_RUNS)
    )
    interrupted = task_row(status="FAILED", exception_class_path="builtins.SystemExit")
    with leases.renewing_lease("alive"):
        wait_until(long.filter(started_at__gt=days_ago(0.5)).exists)
    leases.requeue_abandoned()
    statuses = [row.get().status for row in (long, abandoned, deadly, interrupted)]
    assert statuses == ["RUNNING", "READY", "FAILED", "READY"]


def test_housekeeping_runs_once_a_day_among_servers_and_prunes(run_tasks):
    for status in ("SUCCESSFUL", "FAILED"):
        task_row(status=status, enqueued_at=days_ago(2), finished_at=days_ago(2))
    for key, days in {"old": 1, "current": -1}.items():
        Session.objects.create(session_key=key, expire_date=days_ago(days))
    receipt = Receipt.objects.create(key=uuid4(), status=200, headers={}, body="", messages=[])
    Receipt.objects.filter(pk=receipt.pk).update(made_at=days_ago(100))
    run_concurrently(*[housekeeping.enqueue_if_due] * 4)
    run_tasks()
    housekeeping.enqueue_if_due()
    assert DBTaskResult.objects.get().status == "SUCCESSFUL"
    assert Session.objects.get().session_key == "current"
    assert not Receipt.objects.exists()

from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, transaction
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from characters.jobs import running
from characters.jobs.running import start_job
from characters.jobs.work import Work
from characters.models.jobs import Job
from hitchpost.hosting.presence import running_as_worker
from rulesapp.engine.problems import Refused
from tests.jobs import run_jobs, take_next_turn

pytestmark = pytest.mark.django_db
steps = []


class Counting(Work):
    """Takes three steps, and then makes a group."""

    def check_access(self):
        if self.job.maker.last_name == "Barred":
            raise PermissionDenied

    def take_step(self):
        name = self.job.arguments["name"]
        steps.append(name)
        self.report(steps.count(name), 3, f"Step {steps.count(name)} of 3")
        if steps.count(name) >= 3:
            self.before_saving()
            with transaction.atomic():
                Group.objects.create(name=f"{name} {len(steps)}")
                self.finish("/rules/")

    def before_saving(self):
        pass

    def discard(self):
        steps.append("discarded")


@pytest.fixture
def ada(client):
    steps.clear()
    user = User.objects.create(username="ada")
    client.force_login(user)
    return user


def start(user, name="a"):
    return start_job(Counting, user, title="Counting", back_url="/", name=name)


def test_a_job_shows_its_progress_then_its_result_and_only_to_its_maker(client, ada):
    address = start(ada).get_absolute_url()
    assert "Waiting for its turn" in client.get(address).text
    take_next_turn()
    assert 'max="3" value="1"' in client.get(address).text
    run_jobs()
    assert client.get(address).url == "/rules/"
    assert address in client.get(reverse("jobs:list")).text
    client.force_login(User.objects.create(username="wen"))
    assert client.get(address).status_code == client.post(f"{address}cancel/").status_code == 404
    assert address not in client.get(reverse("jobs:list")).text


def test_accounts_take_turns_however_many_jobs_one_has(ada):
    for name in "abc":
        start(ada, name)
    with pytest.raises(Refused, match="3 tasks under way"):
        start(ada)
    start(User.objects.create(username="wen"), "W")
    run_jobs()
    assert "".join(steps) == "aWaWabWbbccc"


def test_a_cancellation_during_the_last_step_saves_nothing(client, ada, monkeypatch):
    job = start(ada)
    cancel = reverse("jobs:cancel", args=[job.pk])
    monkeypatch.setattr(Counting, "before_saving", lambda _: client.post(cancel))
    run_jobs()
    assert not Group.objects.exists()
    assert steps[-1] == "discarded"
    assert "It is cancelled" in client.get(job.get_absolute_url()).text


def test_a_task_that_runs_twice_starts_no_second_run(ada):
    start(ada)
    first = DBTaskResult.objects.get()
    take_next_turn()
    first.save()
    take_next_turn()
    take_next_turn()
    assert steps == ["a", "a"]
    run_jobs()
    assert Group.objects.count() == 1


def test_the_makers_right_is_checked_before_each_step(ada):
    start(ada)
    take_next_turn()
    User.objects.update(last_name="Barred")
    run_jobs()
    assert steps == ["a", "discarded"]
    assert Job.objects.get().message == running.NO_LONGER_ALLOWED


@pytest.mark.parametrize(
    ("error", "state", "message"),
    [
        (Refused("no", "There is no room."), "failed", "There is no room."),
        (KeyError("private"), "failed", running.SERVER_FAULT),
        (OperationalError("database is locked"), "done", ""),
    ],
)
def test_a_fault_fails_the_job_unless_it_may_pass(ada, monkeypatch, error, state, message):
    def fail_once(_):
        monkeypatch.undo()
        raise error

    monkeypatch.setattr(Counting, "before_saving", fail_once)
    start(ada)
    run_jobs()
    assert Job.objects.values_list("state", "message").get() == (state, message)


def test_a_job_whose_task_was_given_up_fails(ada):
    start(ada)
    running.fail_jobs_without_a_task()
    assert Job.objects.get().is_unfinished
    DBTaskResult.objects.update(status="FAILED")
    running.fail_jobs_without_a_task()
    assert Job.objects.get().state == "failed"


def test_the_page_says_when_no_worker_runs(client, ada):
    address = start(ada).get_absolute_url()
    assert "worker is not running" in client.get(address).text
    with running_as_worker():
        assert "worker is not running" not in client.get(address).text


def test_ended_jobs_are_kept_for_a_day_and_go_with_their_account(ada):
    start(ada)
    run_jobs()
    waiting = start(ada)
    Job.objects.update(made_at=timezone.now() - timedelta(hours=25))
    running.delete_old_jobs()
    assert Job.objects.get() == waiting
    ada.delete()
    run_jobs()
    assert not Job.objects.exists()

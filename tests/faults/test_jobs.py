"""A job goes on after whatever ran it is killed, and still happens once."""

import os
import signal

import pytest

from tests.faults.servers import wait_until

TASKS = "django_tasks_database_dbtaskresult"


def job_state(server):
    return server.install.query("SELECT state FROM characters_job")[0][0]


def kill_in_mid_job(server, victim):
    wait_until(lambda: job_state(server) == "running")
    if victim == "worker":
        os.kill(server.worker_ids[-1], signal.SIGKILL)
    else:
        server.kill()
        server.start().ready()
    assert job_state(server) == "running"
    # In place of waiting for its lease to run out.
    server.install.query(f"UPDATE {TASKS} SET started_at = '2020-01-01 00:00:00'")
    wait_until(lambda: job_state(server) != "running")
    assert "will run again" in server.log


@pytest.mark.parametrize("victim", ["worker", "server"])
def test_a_pack_is_finished_after_a_kill(server, table, victim):
    form = {"who": "in-play", "size": "letter", "spares": 0}
    assert table.spinner.request(f"{table.campaign}print/start/", form).status == 302
    kill_in_mid_job(server, victim)
    assert job_state(server) == "done"
    assert server.install.query("SELECT lines_bound FROM campaigns_pack") == [(len(table.players),)]


def test_a_long_award_is_paid_once_after_a_kill(server, table):
    # This makes the histories look long enough for the award to become a job.
    server.install.query("UPDATE characters_character SET last_position = 50000")
    award = table.award()
    award.send()
    kill_in_mid_job(server, "server")
    assert job_state(server) == "done"
    assert table.is_stored(award)

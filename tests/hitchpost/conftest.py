"""The command line, run as a host runs it: a process with an install of its own."""

import os
import signal
import subprocess
import sys
import uuid
from contextlib import suppress
from urllib.parse import urlsplit

import psycopg
import pytest

from hitchpost.background.worker import run_next_task

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT)


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "my data"


@pytest.fixture
def start(tmp_path, data_dir, pytestconfig):
    """Starts `python ARGS` outside the checkout. Keywords set environment variables."""
    processes = []

    def start(*args, **variables):
        ours = {"HITCHPOST_DATA_DIR": str(data_dir), "PYTHONPATH": str(pytestconfig.rootpath)}
        process = subprocess.Popen(
            [sys.executable, *map(str, args)],
            env=os.environ | {"DJANGO_SETTINGS_MODULE": "hitchpost.settings"} | ours | variables,
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


@pytest.fixture
def hitchpost(start):
    """Runs `hitchpost ARGS` to its end."""

    def hitchpost(*args, **variables):
        process = start("-m", "hitchpost", *args, **variables)
        stdout, stderr = process.communicate(timeout=120)
        return subprocess.CompletedProcess(args, process.returncode, stdout, stderr)

    return hitchpost


@pytest.fixture
def empty_postgresql_url():
    """The address of a new database, on the PostgreSQL server that CI starts."""
    server = os.environ.get("HITCHPOST_TEST_OTHER_DATABASE_URL")
    if not server:
        pytest.skip("Needs PostgreSQL in HITCHPOST_TEST_OTHER_DATABASE_URL, as in .ci/run")
    name = f"test_hitchpost_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def run_tasks(transactional_db):
    """Does what the background worker would, until nothing is ready."""

    def run_tasks():
        while run_next_task():
            pass

    # django-tasks-db sets handlers of its own.
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    yield run_tasks
    for number, handler in handlers.items():
        signal.signal(number, handler)

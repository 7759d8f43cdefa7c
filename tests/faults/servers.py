"""Processes that a test starts, and may break."""

import json
import os
import re
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from tests.faults.callers import connection_to

CHECKOUT = Path(__file__).parents[2]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


class Install:
    """A data folder, and the variables that every command gets."""

    def __init__(self, folder, **variables):
        self.folder, self.database = folder, folder / "hitchpost.sqlite3"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "hitchpost.settings",
            "HITCHPOST_DATA_DIR": str(folder),
            "PYTHONPATH": str(CHECKOUT),
            **variables,
        }

    def run(self, *args, **options):
        command = [sys.executable, "-m", *map(str, args)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False, **options
        )

    def query(self, sql, *params):
        """On SQLite."""
        with closing(sqlite3.connect(self.database, timeout=20)) as database, database:
            return database.execute(sql, params).fetchall()

    def seed(self):
        result = self.run("tests.faults.seed")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


class Server:
    def __init__(self, install, workers=1):
        self.install, self.workers, self.port = install, workers, 0
        self.log_file = install.folder.with_suffix(".log")

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def worker_ids(self):
        """In the order of their start: the web workers, and then the background worker."""
        pid = self.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        # multiprocessing keeps a helper of its own among them.
        return [int(c) for c in children if "spawn_main" in Path(f"/proc/{c}/cmdline").read_text()]

    def start(self, **options):
        """Again, it takes the same port."""
        command = f"-m hitchpost serve --port {self.port} --workers {self.workers}"
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, *command.split()],
                env=self.install.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        return self

    def ready(self):
        def announced():
            assert self.process.poll() is None, self.log
            return re.search(r"running at http://127.0.0.1:(\d+)/", self.log)

        self.port = int(wait_until(announced)[1])
        return self

    def connect(self):
        return connection_to(self.port)

    def signal(self, number):
        """To the server and its workers."""
        os.killpg(self.process.pid, number)

    def kill(self):
        with suppress(ProcessLookupError):
            self.signal(signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: is_free(self.port))


def fill_the_disk(server, room=0):
    """No file may grow past this. The test's log is far smaller, and is still written."""
    changes = server.install.database.with_suffix(".sqlite3-wal")
    _limit_files(server, changes.stat().st_size + room)


def free_the_disk(server):
    _limit_files(server, resource.RLIM_INFINITY)


def _limit_files(server, size):
    for worker in server.worker_ids:
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


class PostgreSQL:
    """A cluster of the test's own, by the script that CI uses."""

    def __init__(self):
        self.folder = ""
        started = self._shell('start_postgresql; echo "$postgresql_dir" "$POSTGRESQL_URL"')
        self.folder, self.url = started.split()

    def crash(self):
        self._shell("crash_postgresql")

    def restart(self):
        self._shell("restart_postgresql")

    def remove(self):
        self._shell("stop_postgresql")

    def _shell(self, commands):
        script = f"set -e; source .ci/postgresql.sh; postgresql_dir={self.folder}; {commands}"
        return subprocess.check_output(["bash", "-c", script], cwd=CHECKOUT, text=True)

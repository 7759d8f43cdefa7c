import os
import shutil
import subprocess
from itertools import cycle
from urllib.parse import urlsplit

import pytest

from tests.faults.callers import Caller
from tests.faults.servers import CHECKOUT, free_port, is_free, wait_until
from tests.faults.table import Table
from tests.programs import missing

# One connection for everybody, whose session is wiped after each transaction. So whatever relies
# on a session, or on a second connection, fails every time.
PGBOUNCER = """
[databases]
postgres = host=127.0.0.1 port={upstream} user=hitchpost
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 1
server_reset_query = DISCARD ALL
server_reset_query_always = 1
"""


@pytest.fixture
def pgbouncer_url(postgresql, tmp_path):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        missing("This needs PgBouncer. On Debian: apt-get install pgbouncer")
    port, config = free_port(), tmp_path / "pgbouncer.ini"
    config.write_text(PGBOUNCER.format(upstream=urlsplit(postgresql.url).port, port=port))
    not_as_root = ["--user", "postgres"] if os.geteuid() == 0 else []
    with subprocess.Popen([program, *not_as_root, config]) as pgbouncer:
        try:
            wait_until(lambda: not is_free(port))
            yield f"postgres://hitchpost@127.0.0.1:{port}/postgres"
        finally:
            pgbouncer.kill()


def test_a_crash_of_postgresql_under_load(postgresql, new_install, serve):
    install = new_install(DATABASE_URL=postgresql.url)
    server = serve(install, workers=2).ready()
    table = Table(install, install.seed(), server.connect)
    with table.busy():
        table.wait_for_progress()
        postgresql.crash()
        wait_until(lambda: table.statuses[503] >= 4)
        assert table.spinner.request("/healthz").status == 503
        assert "database is not answering" in table.spinner.request(table.campaign).text
        postgresql.restart()
        table.wait_for_progress()
    assert set(table.statuses) == {200, 503}
    assert "Traceback" not in server.log

    # A restart that no request saw leaves dead connections behind. They must cost nobody an error.
    postgresql.restart()
    assert all(table.award().send() for _ in range(8))
    table.settle()


def test_two_servers_start_together_and_take_turns(postgresql, new_install, serve):
    shared = {"DATABASE_URL": postgresql.url, "HITCHPOST_SECRET_KEY": "one key for both"}
    installs = [new_install(name, **shared) for name in ("first", "second")]
    servers = [serve(install) for install in installs]
    turns = cycle([server.ready() for server in servers])

    def connect():
        return next(turns).connect()

    table = Table(installs[0], installs[0].seed(), connect)
    table.spinner = Caller(connect)
    assert table.spinner.sign_in("spinner").status == 302
    with table.busy():
        table.wait_for_progress(20)
    assert set(table.statuses) == {200}
    twice = table.award()
    for _ in servers:
        twice.send()
    assert twice.statuses == [200, 200]
    table.settle()

    guesser = Caller(connect)
    for _ in range(10):
        assert "Too many" not in guesser.sign_in("spinner", "a guess").text
    assert "Too many wrong passwords" in guesser.sign_in("spinner").text
    assert [server.log.count("Failed sign-in") for server in servers] == [5, 5]


def test_behind_pgbouncer_in_transaction_mode(pgbouncer_url, new_install, serve):
    install = new_install(DATABASE_URL=pgbouncer_url)
    shutil.rmtree(install.folder / "backups")
    other = new_install("other", DATABASE_URL=pgbouncer_url)
    server, second = serve(install), serve(other)
    second.ready().kill()
    server.ready()
    old_backup = CHECKOUT / "tests/releases/0.1.0/backup.zip"
    table = Table(install, install.seed(), server.connect)
    with table.busy():
        table.wait_for_progress()
    assert set(table.statuses) == {200}
    table.settle()

    [backup] = wait_until(lambda: list(install.folder.glob("backups/automatic-*.zip")))
    for file in (old_backup, backup):
        restored = install.run("hitchpost", "restore", "--overwrite", file, timeout=60)
        assert restored.returncode == 0, restored.stderr
    assert "Traceback" not in server.log

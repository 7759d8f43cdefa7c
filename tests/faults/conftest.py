import shutil
import sys
from pathlib import Path

import pytest

from tests.browser.conftest import browser, chromium_path  # noqa: F401
from tests.faults.servers import Install, PostgreSQL, Server, wait_until
from tests.faults.table import Table
from tests.programs import missing

TASKS_DONE = "SELECT count(*) FROM django_tasks_database_dbtaskresult WHERE status = 'SUCCESSFUL'"


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """An install on SQLite that has been served once, so that its copies start quickly."""
    if sys.platform != "linux":
        pytest.skip("Breaking a server takes Linux's /proc and prlimit")
    install = Install(tmp_path_factory.mktemp("original") / "data")
    install.seeded = install.seed()
    server = Server(install).start()
    try:
        server.ready()
        wait_until(lambda: install.query(TASKS_DONE) == [(1,)])  # the day's housekeeping
    finally:
        server.kill()
    return install


@pytest.fixture
def new_install(original, tmp_path):
    def new_install(name="data", **variables):
        return Install(shutil.copytree(original.folder, tmp_path / name), **variables)

    return new_install


@pytest.fixture
def serve():
    servers = []

    def serve(install, workers=1, **options):
        servers.append(Server(install, workers).start(**options))
        return servers[-1]

    yield serve
    for server in servers:
        server.kill()


@pytest.fixture
def server(serve, new_install):
    return serve(new_install()).ready()


@pytest.fixture
def table(original, server):
    return Table(server.install, original.seeded, server.connect)


@pytest.fixture
def postgresql():
    if not any(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        missing("This needs PostgreSQL's server. On Debian: apt-get install postgresql")
    cluster = PostgreSQL()
    yield cluster
    cluster.remove()

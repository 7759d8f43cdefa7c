from itertools import cycle

from tests.faults.callers import Caller
from tests.faults.servers import wait_until
from tests.faults.table import Table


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
    assert set(table.statuses) == {200, 302, 503}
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
    assert set(table.statuses) == {200, 302}
    twice = table.award()
    for _ in servers:
        twice.send()
    assert twice.statuses == [302, 302]
    table.settle()

    guesser = Caller(connect)
    for _ in range(10):
        assert "Too many" not in guesser.sign_in("spinner", "a guess").text
    assert "Too many wrong passwords" in guesser.sign_in("spinner").text
    assert [server.log.count("Failed sign-in") for server in servers] == [5, 5]

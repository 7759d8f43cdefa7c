import os
import signal
import sqlite3
from contextlib import closing

from tests.faults.servers import is_free, wait_until


def freeze_in_mid_write(server):
    """Stops the server, and leaves it so if it holds the write lock."""
    server.signal(signal.SIGSTOP)
    with closing(sqlite3.connect(server.install.database, timeout=0.05)) as database:
        try:
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    server.signal(signal.SIGCONT)
    return False


def test_kill_9_in_mid_write(server, table):
    for _ in range(2):
        with table.busy():
            table.wait_for_progress()
            wait_until(lambda: freeze_in_mid_write(server))
            server.kill()
        server.start().ready()
    assert table.statuses[0] >= 2
    table.settle()


def test_a_killed_worker_is_replaced_and_none_outlives_a_killed_server(server, table):
    with table.busy():
        table.wait_for_progress()
        os.kill(server.worker_ids[0], signal.SIGKILL)
        table.wait_for_progress()
    table.settle()

    server.process.kill()
    wait_until(lambda: is_free(server.port), seconds=10)


def test_a_change_whose_reply_was_lost_is_sent_again_and_counts_once(table):
    for change in (table.award(), table.purchase(next(iter(table.players)), "Stealth")):
        with closing(change.caller.send(change.path, change.form, change.headers)) as connection:
            assert connection.sock.recv(1)  # the server has answered, but nobody hears it
        assert table.is_stored(change)
        assert change.send()
    table.settle()

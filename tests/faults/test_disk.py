"""A limit on the size of files stands in for a full disk, since it takes no root."""

import resource
import sqlite3
import stat
from contextlib import closing

from tests.faults.callers import Caller
from tests.faults.servers import fill_the_disk, free_the_disk
from tests.faults.table import Table


def test_a_full_disk_says_so_stays_readable_and_needs_no_restart(server, table):
    pk, player = next(iter(table.players.items()))
    assert table.award().send()
    fill_the_disk(server, room=300_000)
    awards = (table.award() for _ in range(100))
    refused = next(award for award in awards if not award.send())
    assert table.acknowledged > 1

    # The refused award may have left room for something smaller.
    fill_the_disk(server, room=-300_000)
    purchase = table.purchase(pk, "Stealth")
    assert not purchase.send()
    caller = Caller(server.connect)
    # A wrong password that cannot be counted must be answered as the right one is.
    sign_ins = [caller.sign_in("spinner"), caller.sign_in("spinner", "a guess")]
    sign_up = caller.request("/accounts/signup/", {"username": "Bea", "password1": "rusty post"})
    for reply in (refused.reply, purchase.reply, *sign_ins, sign_up):
        assert reply.status == 507
        assert "disk is full" in reply.text
    assert not table.is_stored(refused)
    assert not table.is_stored(purchase)
    assert player.request(f"/characters/{pk}/").status == 200
    assert f"POST {refused.path}: the disk is full" in server.log
    assert "Traceback" not in server.log

    free_the_disk(server)
    assert Caller(server.connect).sign_in("spinner").status == 302
    table.settle()


def migrations_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM django_migrations").fetchone()[0]


def test_an_upgrade_copies_sqlite_first_and_does_not_go_on_without(original, new_install, serve):
    install = new_install()
    assert list(install.folder.glob("before-upgrade*")) == []
    current = migrations_in(install.database)
    assert install.run("django", "migrate", "accounts", "zero").returncode == 0
    older = migrations_in(install.database)

    def too_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    stopped = install.run("hitchpost", "serve", "--port", 0, preexec_fn=too_little_room, timeout=60)
    [line] = stopped.stderr.splitlines()
    assert "it was not upgraded" in line
    assert list(install.folder.glob("before-upgrade*")) == []
    assert migrations_in(install.database) == older < current

    server = serve(install).ready()
    [copy] = install.folder.glob("before-upgrade*")
    assert str(copy) in server.log
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert (migrations_in(copy), migrations_in(install.database)) == (older, current)

    server.kill()
    for file in install.folder.glob("hitchpost.sqlite3*"):
        file.unlink()
    copy.rename(install.database)
    Table(install, original.seeded, server.start().ready().connect).settle()


def test_a_database_from_a_newer_release_is_left_alone(new_install):
    install = new_install()
    with closing(sqlite3.connect(install.database)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'characters', 'to_come', '')")
    stopped = install.run("hitchpost", "serve", "--port", 0, timeout=60)
    assert stopped.returncode == 1
    assert "from a newer Hitchpost" in stopped.stderr

import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, ProgrammingError, connection, transaction

from hitchpost.hosting.write_lock import wait_evenly_for_the_lock

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has one lock")


@pytest.fixture
def holder(transactional_db):
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def write_in_a_request(watch):
    def view(request):
        with connection.execute_wrapper(watch), transaction.atomic():
            User.objects.create(username="zoe")

    wait_evenly_for_the_lock(view)(None)


def milliseconds_that_sqlite_waits():
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA busy_timeout").fetchone()[0]


def test_a_request_keeps_trying_and_leaves_the_connection_as_it_was(holder):
    tries, pragmas = [], []

    def watch(execute, sql, params, many, context):
        if sql.startswith("PRAGMA"):
            pragmas.append(context["cursor"])
        if sql.startswith("BEGIN"):
            tries.append(sql)
            if len(tries) == 3:
                holder.execute("COMMIT")
        return execute(sql, params, many, context)

    write_in_a_request(watch)

    assert len(tries) == 3
    assert User.objects.filter(username="zoe").exists()
    assert milliseconds_that_sqlite_waits() == 20_000
    assert len(pragmas) == 2
    for cursor in pragmas:
        with pytest.raises(ProgrammingError, match="closed"):
            cursor.fetchone()


def test_it_gives_up_when_sqlite_would_have(holder, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    try:
        with pytest.raises(OperationalError, match="locked"):
            write_in_a_request(lambda execute, *arguments: execute(*arguments))
        assert milliseconds_that_sqlite_waits() == 50
    finally:
        connection.close()
    assert not User.objects.exists()


def test_it_does_not_spin_when_no_try_can_succeed(holder):
    holder.execute("COMMIT")
    User.objects.bulk_create(User(username=name) for name in "abc")
    tries = []

    def watch(execute, sql, *arguments):
        if sql.startswith("BEGIN"):
            tries.append(sql)
            assert len(tries) == 1
        return execute(sql, *arguments)

    with connection.cursor() as half_read:
        half_read.execute("SELECT username FROM auth_user").fetchone()
        holder.execute("UPDATE auth_user SET first_name = 'Ada'")
        with pytest.raises(OperationalError, match="locked"):
            write_in_a_request(watch)

"""Has requests wait evenly for SQLite's one write lock.

By itself SQLite looks less often the longer it has waited, so on a busy night a request that has
missed the lock a few times keeps losing it to newer ones.
"""

import time
from collections.abc import Callable
from typing import Any

from django.core.exceptions import MiddlewareNotUsed
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse

from characters.http import Handler

SECONDS_FOR_A_TRY = 0.008


def wait_evenly_for_the_lock(get_response: Handler) -> Handler:
    if connection.vendor != "sqlite":
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        with connection.execute_wrapper(begin_in_short_tries):
            return get_response(request)

    return middleware


def begin_in_short_tries(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    if not sql.startswith("BEGIN"):
        return execute(sql, *arguments)
    seconds = connection.settings_dict["OPTIONS"]["timeout"]
    deadline = time.monotonic() + seconds
    _set_timeout(SECONDS_FOR_A_TRY)
    try:
        while True:
            try:
                return execute(sql, *arguments)
            except OperationalError as error:
                if not _may_pass(error) or time.monotonic() > deadline:
                    raise
    finally:
        _set_timeout(seconds)


def _may_pass(error: OperationalError) -> bool:
    cause: str = getattr(error.__cause__, "sqlite_errorname", "")
    # A half-read query that someone has since written past fails at once, on every try.
    return cause.startswith("SQLITE_BUSY") and cause != "SQLITE_BUSY_SNAPSHOT"


def _set_timeout(seconds: float) -> None:
    # The cursor must be closed here. If another thread collects it, SQLite forgets its last error.
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

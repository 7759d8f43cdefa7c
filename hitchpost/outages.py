"""A full disk or an absent database is no bug: it gets a page that says so, and one line of log."""

import logging
import sqlite3
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

logger = logging.getLogger(__name__)

# A quota, unlike a full disk, reaches SQLite as a failed write.
SQLITE_NO_ROOM = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRESQL_NO_ROOM = "53100"


def is_disk_full(error: Exception) -> bool:
    return (
        getattr(error.__cause__, "sqlite_errorcode", None) in SQLITE_NO_ROOM
        or getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_NO_ROOM
    )


def outage_reason(error: Exception) -> str:
    """Return one line about the error, for the host to read."""
    reason = str(error).partition("\n")[0]
    return f"the disk is full ({reason})" if is_disk_full(error) else reason


def outage_page(request: HttpRequest, error: OperationalError) -> HttpResponse:
    full = is_disk_full(error)
    path = escape_uri_path(request.path)  # A line break in it could forge a line of the log.
    logger.error("The database failed at %s %s: %s", request.method, path, outage_reason(error))
    return HttpResponse(
        # The page is not given the request, whose user would have to be looked up.
        render_to_string("503.html", {"disk_full": full}),
        status=HTTPStatus.INSUFFICIENT_STORAGE if full else HTTPStatus.SERVICE_UNAVAILABLE,
    )


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return outage_page(request, error) if isinstance(error, OperationalError) else None

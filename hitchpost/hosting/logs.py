"""What goes in the log: what a host can act on, and nothing that opens an account or a campaign."""

import logging
import re
from http import HTTPStatus

LOG_LINE = "%(asctime)s %(levelname)s %(name)s: %(message)s"
# These answer a change that the rules refuse, and a signed-out page that keeps polling.
ROUTINE = {HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.UNAUTHORIZED}
# Whatever answers with one of these logs the cause, so Django's own line would add nothing.
ALREADY_LOGGED = {HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.INSUFFICIENT_STORAGE}
SECRET_IN_A_PATH = re.compile(
    r"(/(?:join|claim|confirm-email|reset/key|password/link|email/stop)/)[\w:-]+"
)


def is_worth_logging(record: logging.LogRecord) -> bool:
    status = getattr(record, "status_code", HTTPStatus.INTERNAL_SERVER_ERROR)
    if status < HTTPStatus.INTERNAL_SERVER_ERROR:
        record.exc_info = None  # A visitor's mistake needs no traceback.
    return status not in ROUTINE | ALREADY_LOGGED


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_A_PATH.sub(r"\1...", super().format(record))

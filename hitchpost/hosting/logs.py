"""What goes in the log: what a host can act on, and nothing that opens an account or a campaign."""

import logging
import re
from http import HTTPStatus

# The rules at work, and a signed-out page that keeps polling.
ROUTINE = {HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.UNAUTHORIZED}
# Whatever answers with one of these logs the cause, so Django's own line would add nothing.
ALREADY_LOGGED = {HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.INSUFFICIENT_STORAGE}
SECRET_IN_A_PATH = re.compile(r"(/(?:join|claim|confirm-email|reset/key)/)[\w:-]+")


def worth_logging(record: logging.LogRecord) -> bool:
    status = getattr(record, "status_code", HTTPStatus.INTERNAL_SERVER_ERROR)
    if status < HTTPStatus.INTERNAL_SERVER_ERROR:
        record.exc_info = None  # the visitor's mistake needs no traceback
    return status not in ROUTINE | ALREADY_LOGGED


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_A_PATH.sub(r"\1...", super().format(record))

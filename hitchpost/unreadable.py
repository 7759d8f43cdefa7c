"""Middleware that answers 400 to what no view could read: a NUL, or a huge or garbled body.

PostgreSQL cannot even search for a NUL.
"""

import logging
from collections.abc import Iterator
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render

from characters.http import Handler

logger = logging.getLogger(__name__)


def refuse_unreadable_cookies(get_response: Handler) -> Handler:
    """This runs before the session is looked up. The other checks wait until the user is known."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if any("\0" in value for value in request.COOKIES.values()):
            return _bad_request_page(request, "a cookie holds a NUL character")
        return get_response(request)

    return middleware


def refuse_unreadable_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        fault = _find_fault(request)
        return _bad_request_page(request, fault) if fault else get_response(request)

    return middleware


def _find_fault(request: HttpRequest) -> str | None:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
        return "it is too large"
    try:
        if any("\0" in text for text in _request_texts(request)):
            return "it holds a NUL character"
    except (BadRequest, SuspiciousOperation, MultiPartParserError, UnreadablePostError) as error:
        return str(error)
    return None


def _request_texts(request: HttpRequest) -> Iterator[str]:
    yield request.path
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield name
            yield from values


def _bad_request_page(request: HttpRequest, fault: str) -> HttpResponse:
    logger.warning("Refused a request for %r: %s", request.path, fault)
    # Raising BadRequest would fail: Django's handler parses the body again, for its CSRF token.
    return render(request, "400.html", status=HTTPStatus.BAD_REQUEST)

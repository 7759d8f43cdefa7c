"""What holds for every request, so that no view has to remember it."""

from collections.abc import Callable, Iterator
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def keep_out_of_caches(get_response: Handler) -> Handler:
    """Pages name their reader, and change by tap: a stored copy would be a leak, or stale."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def refuse_unreadable_requests(get_response: Handler) -> Handler:
    """Answer 400 to a huge body, or to a NUL, which PostgreSQL cannot even search for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
            raise BadRequest("The request is too large")
        if any("\0" in text for text in _texts(request)):
            raise BadRequest("The request holds a NUL character")
        return get_response(request)

    return middleware


def _texts(request: HttpRequest) -> Iterator[str]:
    yield request.path
    yield from request.COOKIES.values()
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield name
            yield from values


def tell_htmx_when_signed_out(get_response: Handler) -> Handler:
    """htmx would follow the redirect, and swap the sign-in page in as if it were a success."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        to_sign_in = urlsplit(response.get("Location", "")).path == settings.LOGIN_URL
        if to_sign_in and getattr(request, "htmx", False):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return response

    return middleware

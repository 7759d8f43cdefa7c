"""What holds for every request, so that no view has to remember it."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def keep_out_of_caches(get_response: Handler) -> Handler:
    """Pages name their reader, and change by tap: a stored copy would be a leak, or stale."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def tell_htmx_when_signed_out(get_response: Handler) -> Handler:
    """htmx would follow the redirect, and swap the sign-in page in as if it were a success."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        to_sign_in = response.get("Location", "").partition("?")[0] == settings.LOGIN_URL
        if to_sign_in and getattr(request, "htmx", False):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return response

    return middleware

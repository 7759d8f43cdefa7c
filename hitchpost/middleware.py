"""What holds for every request, so that no view has to remember it."""

from collections.abc import Callable
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import resolve

from characters.sending.keys import KEY_HEADER, key_of
from characters.sending.receipts import SLOW_VIEWS, asks_to_sign_in, earlier_reply, run_once
from hitchpost.outages import outage_page

Handler = Callable[[HttpRequest], HttpResponse]


def keep_out_of_caches(get_response: Handler) -> Handler:
    """Pages name their reader, and change by tap: a stored copy would be a leak, or stale."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def run_changes_once(get_response: Handler) -> Handler:
    """A POST that has a key is run with a receipt, or answered from the one that it has."""

    def middleware(request: HttpRequest) -> HttpResponse:
        key = key_of(request) if request.method == "POST" else None
        if key is None:
            return get_response(request)
        try:
            if resolve(request.path_info).func not in SLOW_VIEWS:
                return run_once(request, lambda: get_response(request))
            response = earlier_reply(request, key) or get_response(request)
            # A refusal may be due to another sending of this change, which has just been saved.
            return response if "Location" in response else earlier_reply(request, key) or response
        except OperationalError as error:
            return outage_page(request, error)

    return middleware


def answer_scripts(get_response: Handler) -> Handler:
    """A script would follow a redirect unawares, and take the sign-in page for a success."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        key = request.headers.get(KEY_HEADER)
        if asks_to_sign_in(response) and (key or "HX-Request" in request.headers):
            response = HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        elif key and "Location" in response:
            response.status_code = HTTPStatus.OK
            response["HX-Redirect"] = response["Location"]
            del response["Location"]
        if key:
            # This tells the script that the answer is ours, and not a proxy's.
            response[KEY_HEADER] = key
        return response

    return middleware

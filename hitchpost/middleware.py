"""What holds for every request, so that no view has to remember it."""

from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from characters.http import Handler
from characters.sending.keys import KEY_HEADER, key_of
from characters.sending.receipts import answer_once, asks_to_sign_in
from hitchpost.outages import outage_page


def keep_out_of_caches(get_response: Handler) -> Handler:
    """Pages are private and change with every tap, so a cached copy would leak or be stale."""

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
            return answer_once(request, key, get_response)
        except OperationalError as error:
            return outage_page(request, error)

    return middleware


def adapt_replies_to_scripts(get_response: Handler) -> Handler:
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

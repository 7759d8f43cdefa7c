from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from characters.http import refusal_response
from characters.sending.keys import key_of
from characters.sending.receipts import earlier_reply


@require_http_methods(["GET", "POST"])
def answer_from_receipt(request: HttpRequest) -> HttpResponse:
    """Both methods give the reply to the change that has the request's key, if it arrived.

    If it did not, a GET says 204. A POST is refused under that key, so that it never can arrive.
    """
    if request.method == "GET":
        key = key_of(request)
        return (key and earlier_reply(request, key)) or HttpResponse(status=HTTPStatus.NO_CONTENT)
    if not request.user.is_authenticated:
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
    return refusal_response("It never reached the server, so it was not saved.")

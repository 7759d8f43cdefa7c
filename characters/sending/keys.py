"""The key that tells a second sending of one change from a second change."""

from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

KEY_HEADER = "Idempotency-Key"


def key_of(request: HttpRequest) -> UUID | None:
    if sent := request.headers.get(KEY_HEADER):
        try:
            return UUID(sent)
        except ValueError as error:
            raise BadRequest(f"{KEY_HEADER} is not a UUID.") from error
    if "csrfmiddlewaretoken" in request.POST and "HX-Request" not in request.headers:
        return _key_of_plain_form(request)
    return None


def _key_of_plain_form(request: HttpRequest) -> UUID:
    """Make a key for a form that was sent before the scripts had loaded.

    Django writes a different CSRF token into each page, so only a second sending of the same
    form from the same page has all the same fields.
    """
    files = [(file.name, file.size) for _, some in request.FILES.lists() for file in some]
    sent = repr((request.get_full_path(), list(request.POST.lists()), files))
    return UUID(bytes=salted_hmac(KEY_HEADER, sent, algorithm="sha256").digest()[:16])

"""Making a change together with its receipt, and giving the same reply to a second sending."""

from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from characters.models.receipt import Receipt
from characters.sending.keys import key_of

# Longer than static/outbox.js keeps a change, or it would ask after a receipt that is gone.
KEPT_FOR = timedelta(days=35)

View = TypeVar("View", bound=Callable[..., object])
SLOW_VIEWS: set[object] = set()


def outside_the_transaction(view: View) -> View:
    """For a slow view, which on SQLite would keep everyone else from writing.

    It must be harmless to repeat, or else pass its writes to `run_once` itself.
    """
    SLOW_VIEWS.add(view)
    return view


def run_once(request: HttpRequest, change: Callable[[], HttpResponse]) -> HttpResponse:
    """Run `change` in one transaction with its receipt, unless the key has one by now."""
    key = key_of(request)
    if key is None:
        return change()
    with transaction.atomic():
        # Two sendings at once take turns here, so that the second finds the first one's receipt.
        account_exists = _lock_sender(request)
        if earlier := earlier_reply(request, key):
            return earlier
        if not account_exists:
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        response = change()
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            transaction.set_rollback(True)
        elif _is_an_outcome(request, response):
            _receipt_for(request, key, response).save(force_insert=True)
    return response


def earlier_reply(request: HttpRequest, key: UUID) -> HttpResponse | None:
    receipt = Receipt.objects.filter(key=key).first()
    if receipt is None:
        return None
    # A change can end its own sign-in, as a new password does. Its reply then only redirects.
    if receipt.user_id != request.user.pk and "Location" not in receipt.headers:
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
    _add_messages(request, receipt.messages)
    return HttpResponse(receipt.body, status=receipt.status, headers=receipt.headers)


def delete_old_receipts() -> None:
    Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()


def asks_to_sign_in(response: HttpResponse) -> bool:
    return response.get("Location", "").startswith(f"{settings.LOGIN_URL}?next=")


def _lock_sender(request: HttpRequest) -> bool:
    """False if their account has just been deleted. This lock comes before any other."""
    sender = User.objects.select_for_update(no_key=True).filter(pk=request.user.pk or 0)
    return not request.user.is_authenticated or sender.exists()


def _is_an_outcome(request: HttpRequest, response: HttpResponse) -> bool:
    """A refusal is one too, or a delayed copy of the request could yet be accepted.

    A whole page in reply is a preview or a form with its errors, and has changed nothing.
    """
    if "Location" in response:
        return not asks_to_sign_in(response)
    answered = (HTTPStatus.OK, HTTPStatus.UNPROCESSABLE_ENTITY)
    return "HX-Request" in request.headers and response.status_code in answered


def _receipt_for(request: HttpRequest, key: UUID, response: HttpResponse) -> Receipt:
    headers = {name: value for name, value in response.items() if name.startswith(("HX-", "Loc"))}
    pending = _take_messages(request) if "Location" in response else []
    _add_messages(request, pending)
    return Receipt(
        key=key,
        user_id=request.user.pk,
        status=response.status_code,
        headers=headers,
        body=response.text,
        messages=pending,
    )


def _take_messages(request: HttpRequest) -> list[tuple[int, str]]:
    return [(each.level, str(each)) for each in messages.get_messages(request)]


def _add_messages(request: HttpRequest, wanted: list[tuple[int, str]]) -> None:
    """Each is added once, since a reply that was cut short may have delivered them already."""
    if wanted:
        pairs = [(level, text) for level, text in _take_messages(request) + wanted]
        for level, text in dict.fromkeys(pairs):
            messages.add_message(request, level, text)

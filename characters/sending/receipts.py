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
from django.urls import resolve
from django.utils import timezone

from characters.http import Handler
from characters.loading import reading_long_histories_ahead
from characters.models import Receipt

# The browser keeps a change for less time, so it never asks for a receipt that is gone.
KEPT_FOR = timedelta(days=35)
# `request.META` holds the change's key under this name, until `run_once` takes it.
UNUSED_KEY = "hitchpost.unused_key"
# Under this name it may hold a function, which `run_once` gives the reply to before it commits.
BEFORE_COMMIT = "hitchpost.before_commit"

View = TypeVar("View", bound=Callable[..., object])
SLOW_VIEWS: set[object] = set()


def outside_the_transaction(view: View) -> View:
    """Mark a slow view, whose transaction on SQLite would keep everyone else from writing.

    It must be harmless to repeat, or else pass its writes to `run_once` itself.
    """
    SLOW_VIEWS.add(view)
    return view


def answer_once(request: HttpRequest, key: UUID, get_response: Handler) -> HttpResponse:
    """Run the request's view, unless an earlier sending of this key has been answered."""
    request.META[UNUSED_KEY] = key
    route = resolve(request.path_info)
    if route.func not in SLOW_VIEWS:
        named = [value for value in route.kwargs.values() if isinstance(value, UUID)]
        with reading_long_histories_ahead(named if request.user.is_authenticated else []):
            return run_once(request, lambda: get_response(request))
    if earlier := earlier_reply(request, key):
        return earlier
    response = get_response(request)
    # The view may stop short of `run_once` because another sending has just been saved.
    stopped_short = UNUSED_KEY in request.META and "Location" not in response
    # It may also fail after `run_once`, when its change is saved all the same.
    if stopped_short or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return earlier_reply(request, key) or response
    return response


def run_once(request: HttpRequest, change: Callable[[], HttpResponse]) -> HttpResponse:
    """Run `change` in one transaction with its receipt, unless the key has one by now."""
    key = request.META.pop(UNUSED_KEY, None)
    if key is None:
        return change()
    sender_id = request.user.pk
    with transaction.atomic():
        # Two sendings at once take turns here, so that the second finds the first one's receipt.
        account_exists = sender_id is None or _lock_account(sender_id)
        if earlier := earlier_reply(request, key):
            return earlier
        if not account_exists:
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        response = change()
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            transaction.set_rollback(True)
            return response
        if before_commit := request.META.pop(BEFORE_COMMIT, None):
            before_commit(response)
        if _needs_receipt(request, response):
            _store_receipt(request, key, response)
    return response


def earlier_reply(request: HttpRequest, key: UUID) -> HttpResponse | None:
    stored = Receipt.objects.filter(key=key)
    # There is hardly ever one, and asking only whether there is a row costs half as much.
    if not (stored.exists() and (receipt := stored.first())):
        return None
    # A change can end its own sign-in, as a new password does. Its reply then only redirects.
    if receipt.user_id != request.user.pk and "Location" not in receipt.headers:
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
    _add_messages(request, receipt.messages)
    return HttpResponse(receipt.body, status=receipt.status, headers=receipt.headers)


def delete_old_receipts() -> None:
    Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()


def asks_to_sign_in(response: HttpResponse) -> bool:
    return "Location" in response and response["Location"].startswith(f"{settings.LOGIN_URL}?next=")


def _lock_account(user_id: int) -> bool:
    """Take the lock that comes before any other. Return False if the account is now deleted."""
    return User.objects.select_for_update(no_key=True).filter(pk=user_id).exists()


def _needs_receipt(request: HttpRequest, response: HttpResponse) -> bool:
    """A refusal needs a receipt too, or a delayed copy of the request could yet be accepted.

    A whole page in reply is a preview or a form with its errors, and has changed nothing.
    """
    if "Location" in response:
        return not asks_to_sign_in(response)
    answered = (HTTPStatus.OK, HTTPStatus.UNPROCESSABLE_ENTITY)
    return "HX-Request" in request.headers and response.status_code in answered


def _store_receipt(request: HttpRequest, key: UUID, response: HttpResponse) -> None:
    headers = {name: value for name, value in response.items() if name.startswith(("HX-", "Loc"))}
    pending = _take_messages(request) if "Location" in response else []
    _add_messages(request, pending)
    Receipt.objects.create(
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

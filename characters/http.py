"""How views answer: a change that worked, a refusal, or a poll that finds nothing new."""

import json
from collections.abc import Callable, Iterable
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, ParamSpec, TypeVar
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from characters.confirming import ConfirmingForm
from characters.forms import OverwritingForm
from characters.loading import revision_for_owner
from rulesapp.engine.problems import Refused
from rulesapp.reference.views import LONGEST_QUERY
from rulesapp.text.names import tidy_line

P = ParamSpec("P")
F = TypeVar("F", bound=forms.BaseForm)
# This is what a middleware calls, and what it returns.
Handler = Callable[[HttpRequest], HttpResponse]
# This is a button under a refusal: its label, and the values with which it sends the form again.
Remedy = tuple[str, dict[str, Any]]


class Request(HttpRequest):
    """What a view behind `login_required` receives."""

    user: User
    htmx: HtmxDetails


class Unconfirmed(Refused):
    """A refusal that one more tap settles."""

    def __init__(self, message: str, remedy: Remedy) -> None:
        super().__init__("unconfirmed", message)
        self.remedy = remedy


def post_action(
    view: Callable[Concatenate[Request, P], HttpResponse],
) -> Callable[Concatenate[Request, P], HttpResponse]:
    """Require a signed-in POST. If the view raises `Refused`, show why beside the control."""

    @wraps(view)
    def answered(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refused as refused:
            remedies = [refused.remedy] if isinstance(refused, Unconfirmed) else []
            return refusal_response(str(refused), remedies=remedies)

    return login_required(require_POST(answered))


def valid_form(form: F) -> F:
    """Return the form if it is valid, or else refuse the request with its first error."""
    if form.is_valid():
        return form
    if isinstance(form, ConfirmingForm | OverwritingForm) and form.remedy:
        raise Unconfirmed(first_error(form), form.remedy)
    raise Refused("invalid", first_error(form))


def cleaned_or_refused(form: forms.BaseForm) -> dict[str, Any]:
    return valid_form(form).cleaned_data


def first_error(form: forms.BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    return str(errors[0]) if name == NON_FIELD_ERRORS else f"{form[name].label}: {errors[0]}"


def refusal_response(
    message: str, *, remedies: Iterable[Remedy] = (), quote: str = ""
) -> HttpResponse:
    """The page adds this to the form that was sent, so nothing that was typed is lost."""
    buttons = [(label, json.dumps(values)) for label, values in remedies]
    html = render_to_string(
        "_refusal.html", {"message": message, "buttons": buttons, "quote": quote}
    )
    return HttpResponse(html, status=HTTPStatus.UNPROCESSABLE_ENTITY)


def saved_response(html: str = "") -> HttpResponse:
    """Tell the page that sent the change to bring itself up to date."""
    return HttpResponse(html, headers={"HX-Trigger": "poll"})


def outcome_html(words: str) -> str:
    """Return words to show beside the control, for a result that the page would not show."""
    return format_html("<p data-outcome>{}</p>", words)


def has_seen(request: HttpRequest, revision: str) -> bool:
    return request.GET.get("seen") == revision and "HX-Request" in request.headers


def owner_has_seen(request: Request, pk: UUID) -> bool:
    """Most of a night's requests are players' polls that find nothing, so they go no further."""
    revision = revision_for_owner(pk, request.user) if "seen" in request.GET else None
    return revision is not None and has_seen(request, revision)


def search_text(request: HttpRequest, name: str) -> str:
    return tidy_line(request.GET.get(name, ""))[:LONGEST_QUERY]


def nothing_new() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)

"""Deciding on items, and secret hitches."""

from uuid import UUID

from django.http import HttpResponse

from campaigns.access import behind_the_screen, reviewing
from campaigns.forms.review import APPROVE, DECLINE, VerdictForm
from campaigns.jidian import decisions
from campaigns.jidian.forms import SecretHitchForm, ShownItemsForm
from characters.comments import add_comment
from characters.forms import CommentForm
from characters.http import Request, action, cleaned, done
from characters.jidian.loading import own
from characters.lifecycle import require_unfrozen
from characters.saving import save
from rulesapp.jidian import secrets
from rulesapp.problems import Refused


@action
def decide_item(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with reviewing(pk, request.user) as (_, found):
        loaded = own(found)
        data = cleaned(VerdictForm(request.POST))
        if data["verdict"] == APPROVE:
            shown = {entry_id: data["version"]}
            decisions.approve_items(loaded, shown, level=data["level"], comment=data["text"])
        elif data["verdict"] == DECLINE:
            decisions.decline_item(loaded, entry_id, data["version"], comment=data["text"])
        else:
            text = cleaned(CommentForm(request.POST))["text"]
            add_comment(loaded, text, about=loaded.entry(entry_id), from_staff=True)
    return done()


@action
def reconsider(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with reviewing(pk, request.user) as (_, found):
        loaded = own(found)
        decisions.reconsider(loaded, entry_id)
    return done()


@action
def approve_all(request: Request, pk: UUID) -> HttpResponse:
    with reviewing(pk, request.user) as (_, found):
        loaded = own(found)
        decisions.approve_items(loaded, cleaned(ShownItemsForm(request.POST))["shown"])
    return done()


@action
def add_secret(request: Request, pk: UUID) -> HttpResponse:
    with behind_the_screen(pk, request.user) as (_, found):
        loaded = own(found)
        form = SecretHitchForm(request.POST, loaded=loaded)
        cleaned(form)
        save(loaded, hidden=secrets.choose_secret(loaded.sheet, loaded.hidden, form.want()))
    return done()


@action
def settle_secret(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    """Reveal it, or think better of it."""
    with behind_the_screen(pk, request.user) as (_, found):
        loaded = own(found)
        secret = next((entry for entry in loaded.hidden if entry.id == entry_id), None)
        if secret is None:
            raise Refused("decided", "That has already been revealed or dropped.")
        others = [entry for entry in loaded.hidden if entry is not secret]
        if "reveal" in request.POST:
            require_unfrozen(loaded)
            save(loaded, build=secrets.reveal(loaded.sheet, secret), hidden=others, has_news=True)
        else:
            save(loaded, hidden=others)
    return done()

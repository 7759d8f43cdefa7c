"""Deciding on items, and secret hitches."""

from uuid import UUID

from django.http import HttpResponse

from campaigns.access import behind_the_screen, reviewing
from campaigns.jidian import decisions
from campaigns.jidian.forms import SecretHitchForm
from campaigns.review.decisions import keep_remarks
from campaigns.review.forms import APPROVE, DECLINE, VerdictForm, remark_on, remarks_in
from characters.forms import CommentForm
from characters.http import Request, action, cleaned, done
from characters.jidian.loading import own
from characters.lifecycle.changes import require_unfrozen
from characters.saving import save
from rulesapp.engine.problems import Refused
from rulesapp.jidian.sheet import secrets


@action
def decide_item(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with reviewing(pk, request.user) as (_, found):
        loaded = own(found)
        data = cleaned(VerdictForm(request.POST))
        remark = remark_on(entry_id, data["version"], request.POST)
        if data["verdict"] == APPROVE:
            decisions.approve_items(loaded, {entry_id: remark})
        elif data["verdict"] == DECLINE:
            decisions.decline_item(loaded, entry_id, remark.version, comment=remark.text)
        else:
            cleaned(CommentForm({"text": remark.text}))
            keep_remarks(loaded, {entry_id: remark})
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
        decisions.approve_items(loaded, remarks_in(request.POST))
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

"""Deciding on items, and secret hitches."""

from uuid import UUID

from django.http import HttpResponse

from campaigns.access import editing_as_staff
from campaigns.jidian import decisions
from campaigns.jidian.forms import SecretHitchForm
from campaigns.review.decisions import save_remarks
from campaigns.review.forms import APPROVE, DECLINE, VerdictForm, read_remark, read_remarks
from campaigns.review.taking import answering_character
from characters.forms import CommentForm
from characters.http import Request, cleaned_or_refused, post_action, saved_response, valid_form
from characters.jidian.loading import own
from characters.lifecycle.changes import require_unfrozen
from characters.saving import save_character
from rulesapp.engine.problems import Refused
from rulesapp.jidian.sheet import secrets


@post_action
def decide_item(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, found):
        loaded = own(found)
        data = cleaned_or_refused(VerdictForm(request.POST))
        remark = read_remark(entry_id, data["version"], request.POST)
        if data["verdict"] == APPROVE:
            decisions.approve_items(loaded, {entry_id: remark})
        elif data["verdict"] == DECLINE:
            decisions.decline_item(loaded, entry_id, remark.version, comment=remark.text)
        else:
            cleaned_or_refused(CommentForm({"text": remark.text}))
            save_remarks(loaded, {entry_id: remark})
    return saved_response()


@post_action
def reconsider_item(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, found):
        decisions.reconsider_item(own(found), entry_id)
    return saved_response()


@post_action
def approve_all_items(request: Request, pk: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, found):
        decisions.approve_items(own(found), read_remarks(request.POST))
    return saved_response()


@post_action
def add_secret(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, found):
        loaded = own(found)
        secret = valid_form(SecretHitchForm(request.POST, loaded=loaded)).chosen_entry()
        save_character(loaded, hidden=secrets.choose_secret(loaded.sheet, loaded.hidden, secret))
    return saved_response()


@post_action
def reveal_or_drop_secret(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, found):
        loaded = own(found)
        secret = next((entry for entry in loaded.hidden if entry.id == entry_id), None)
        if secret is None:
            raise Refused("decided", "That has already been revealed or dropped.")
        others = [entry for entry in loaded.hidden if entry is not secret]
        if "reveal" in request.POST:
            require_unfrozen(loaded)
            build = secrets.reveal_secret(loaded.sheet, secret)
            save_character(loaded, build=build, hidden=others, has_news=True)
        else:
            save_character(loaded, hidden=others)
    return saved_response()

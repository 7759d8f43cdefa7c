"""The page on which a locked-out player uses a password link from their campaign's staff."""

from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.access import lock_campaign
from campaigns.models import PasswordLink
from campaigns.team import password_links
from characters.sending.receipts import outside_the_transaction, run_once
from hitchpost.accounts.forms import NewPasswordForm
from hitchpost.accounts.passwords import guessing


@outside_the_transaction
@require_http_methods(["GET", "POST"])
def open_password_link(request: HttpRequest, signed_id: str) -> HttpResponse:
    link = password_links.find_working_link(signed_id)
    if link is None:
        return _dead_link_page(request)
    form = NewPasswordForm(request.POST or None, user=link.user)
    if not form.is_valid():
        return render(request, "account/password_link.html", {"link": link, "form": form})
    password_hash = make_password(form.cleaned_data["password1"])
    return run_once(request, partial(_set_password, request, link, signed_id, password_hash))


@transaction.atomic
def _set_password(
    request: HttpRequest, seen: PasswordLink, signed_id: str, password_hash: str
) -> HttpResponse:
    assert seen.campaign
    User.objects.select_for_update(no_key=True).filter(pk=seen.user_id).first()
    lock_campaign(seen.campaign)
    link = password_links.find_working_link(signed_id)
    if link is None:
        return _dead_link_page(request)
    password_links.use_link(link, password_hash)
    login(request, link.user, backend=settings.AUTHENTICATION_BACKENDS[0])
    messages.success(request, "Your password is set, and your other sign-ins have ended.")
    response = redirect(seen.campaign)
    guessing.remember_device(response, link.user)
    return response


def _dead_link_page(request: HttpRequest) -> HttpResponse:
    return render(request, "account/password_link.html", status=HTTPStatus.NOT_FOUND)

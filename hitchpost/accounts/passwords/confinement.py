"""Keeps an account to one campaign, as a player, once a link from its staff has set the password.

They may know that password, and any later one, so the account must gain nothing that they lack.
"""

from http import HTTPStatus
from typing import Any

from django.contrib.auth.models import User
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from campaigns.models import Campaign, PasswordLink
from campaigns.team.password_links import confining_link, has_standing_beyond, hosts_command
from characters.http import Request, refusal_response
from characters.sending.keys import KEY_HEADER
from hitchpost.outages import outage_page

# A new password ends every sign-in, so an account is confined for all of a session or none of it.
SESSION_KEY = "confined"
ALWAYS_OPEN = {
    "account_logout",
    "account_password_link",
    "account_set_mail",
    "account_stop_mail",
    "healthz",
    "jobs:cancel",
    "receipt",
}
PASSWORD_PAGE = "accounts/password/change/"  # noqa: S105
# Each of these makes a character outside the campaign.
LEADS_OUT = {"characters:copy", "campaign_character:take_out"}
# These are refused on opening, before anything is typed.
FORMS_BEYOND = {"characters:new", "characters:import", "campaigns:found"}


def mark_session(request: HttpRequest, user: User, **signal: Any) -> None:
    """Only a marked session is checked, which saves everyone else a query in each request."""
    if confining_link(user):
        request.session[SESSION_KEY] = True


class ConfinementMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        if request.resolver_match.view_name in ALWAYS_OPEN:
            return None
        try:
            return _refusal_if_confined(request)
        except OperationalError as error:
            # Django passes only a view's own errors to `OutageMiddleware`.
            return outage_page(request, error)


def _refusal_if_confined(request: Request) -> HttpResponse | None:
    if not (request.session.get(SESSION_KEY) and request.user.is_authenticated):
        return None
    link = confining_link(request.user)
    if link is None or _is_allowed(request, link):
        return None
    message = (
        "Your password was set through a link from a campaign's staff, so this account can "
        "only play in that campaign. To do more, ask the site's host to run: "
        f"{hosts_command(request.user)}"
    )
    if request.method == "POST" and (request.htmx or KEY_HEADER in request.headers):
        return refusal_response(message)
    context = {"reason": message}
    return render(request, "account/confined.html", context, status=HTTPStatus.FORBIDDEN)


def _is_allowed(request: Request, link: PasswordLink) -> bool:
    route = request.resolver_match
    assert route
    # The host may have given it more from a shell.
    if has_standing_beyond(request.user, link.campaign_id):
        return False
    if request.method != "POST":
        return route.view_name not in FORMS_BEYOND
    # A large download is asked for with a POST.
    if route.route == PASSWORD_PAGE or route.view_name == "account_download":
        return True
    campaign = link.campaign
    return bool(campaign and route.view_name not in LEADS_OUT and _is_in(campaign, route.kwargs))


def _is_in(campaign: Campaign, named: dict[str, Any]) -> bool:
    """An address that names no campaign, character or link is not the campaign's."""
    if "slug" in named:
        return bool(named["slug"] == campaign.slug)
    if "pk" in named:
        return campaign.characters.filter(pk=named["pk"]).exists()
    code = named.get("code", "")
    claims = campaign.dossiers.filter(claim_code__in=(code, code.lower()))
    return bool(code) and (code == campaign.invite_code or claims.exists())

"""Who may sign up: anyone, or with HITCHPOST_SIGN_UP=invited, those who hold a campaign's link."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from campaigns.models import Campaign, Dossier


def may_sign_up(request: HttpRequest) -> bool:
    """An invitation's page sends its own address along, as the place to come back to."""
    destination = request.POST.get("next") or request.GET.get("next", "")
    return not settings.INVITED_ONLY or _is_live_invitation(destination)


def sign_up_context(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    return {"may_sign_up": lambda: may_sign_up(request)}


def _is_live_invitation(path: str) -> bool:
    try:
        route = resolve(path)
    except Resolver404:
        return False
    if route.view_name == "campaigns:join":
        return Campaign.objects.filter(invite_code=route.kwargs["code"]).exists()
    if route.view_name == "campaigns:claim":
        unclaimed = Dossier.objects.filter(character__owner=None)
        return unclaimed.filter(claim_code=route.kwargs["code"]).exists()
    return False

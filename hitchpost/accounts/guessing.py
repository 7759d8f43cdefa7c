"""Slows whoever guesses at a password, without shutting out the account's owner.

Wrong passwords for an account are counted by browser, by address and in all. The browser's limit
is the tightest, so a guesser at a venue stops before the others there are affected. One who drops
their cookies reaches the wider limits, from which the owner's own devices are exempt.
"""

from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import get_random_string

from hitchpost.accounts.names import find_user, fold

DEVICE_COOKIE = "device"
DEVICE_COOKIE_AGE = 365 * 24 * 60 * 60


def may_try(request: HttpRequest, name: str) -> bool:
    return all(
        ratelimit.consume(request, action=action, key=key, dry_run=True)
        for action, key in _limit_keys(request, name).items()
    )


def count_wrong_password(request: HttpRequest, name: str) -> None:
    for action, key in _limit_keys(request, name).items():
        ratelimit.consume(request, action=action, key=key)


def remember_device(response: HttpResponse, user: User) -> None:
    """The cookie signs nobody in. It shows only that this browser once knew the password."""
    response.set_signed_cookie(
        DEVICE_COOKIE,
        get_random_string(16),
        salt=user.get_session_auth_hash(),
        max_age=DEVICE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _limit_keys(request: HttpRequest, name: str) -> dict[str, str]:
    """The key to count under, for each of the ACCOUNT_RATE_LIMITS that applies."""
    user = find_user(name)
    # This changes with the password, so a new password starts with no count and no device.
    account = user.get_session_auth_hash() if user else fold(name)
    if user and (device := request.get_signed_cookie(DEVICE_COOKIE, "", salt=account)):
        return {"guesses_by_browser": f"{account} device {device}"}
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return {
        "guesses_by_browser": f"{account} browser {browser}",
        "guesses_by_address": f"{account} {_network_of(request)}",
        "guesses_by_anyone": account,
        "login_failed": "",  # by address, whatever the account
    }


def _network_of(request: HttpRequest) -> str:
    """On IPv6, one caller has a whole /64 to choose from."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)

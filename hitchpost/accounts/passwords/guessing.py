"""Slows whoever guesses at a password, without shutting out the account's owner.

Wrong passwords for an account are counted by browser, by address and in all. The browser's limit
is the tightest, so a guesser at a venue stops before the others there are affected. One who drops
their cookies reaches the wider limits, from which the owner's own devices are exempt.
"""

import time
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import get_random_string

from hitchpost.accounts.names import find_user, fold_account_name
from hitchpost.hosting.exclusive import exclusive_transaction

DEVICE_COOKIE = "device"
DEVICE_COOKIE_AGE = 365 * 24 * 60 * 60


class Limit(NamedTuple):
    guesses: int
    seconds: int


# The first three are for one account, and the last is for all accounts together.
FROM_A_BROWSER = Limit(guesses=10, seconds=5 * 60)
FROM_AN_ADDRESS = Limit(guesses=30, seconds=15 * 60)
FROM_ANYWHERE = Limit(guesses=100, seconds=15 * 60)
FROM_AN_ADDRESS_IN_ALL = Limit(guesses=300, seconds=60)


def may_try_password(request: HttpRequest, name: str) -> bool:
    limits = _limits_by_key(request, name)
    return all(len(_recent_guesses(key, limit)) < limit.guesses for key, limit in limits.items())


def count_wrong_password(request: HttpRequest, name: str) -> None:
    limits = _limits_by_key(request, name)
    with exclusive_transaction("hitchpost wrong passwords"):
        for key, limit in limits.items():
            guesses = [*_recent_guesses(key, limit), time.time()]
            cache.set(key, guesses, limit.seconds)
            # The cache hides a failed write, and a full disk must not make guesses free.
            if cache.get(key) != guesses:
                raise OperationalError("A wrong password could not be counted.")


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


def _recent_guesses(key: str, limit: Limit) -> list[float]:
    return [moment for moment in cache.get(key, []) if moment > time.time() - limit.seconds]


def _limits_by_key(request: HttpRequest, name: str) -> dict[str, Limit]:
    """Return each limit that applies to this try, under the cache key of its count."""
    user = find_user(name)
    # This changes with the password, so a new password starts with no count and no device.
    account = user.get_session_auth_hash() if user else fold_account_name(name)
    if user and (device := request.get_signed_cookie(DEVICE_COOKIE, "", salt=account)):
        return {_cache_key("device", device, account): FROM_A_BROWSER}
    browser, network = request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""), _network_of(request)
    return {
        _cache_key("browser", browser, account): FROM_A_BROWSER,
        _cache_key("address", network, account): FROM_AN_ADDRESS,
        _cache_key("account", account): FROM_ANYWHERE,
        _cache_key("address", network): FROM_AN_ADDRESS_IN_ALL,
    }


def _cache_key(*parts: str) -> str:
    """It is a hash, since a name that nobody has may be a password typed in the wrong box."""
    return f"guesses:{sha256(repr(parts).encode()).hexdigest()}"


def _network_of(request: HttpRequest) -> str:
    """On IPv6, one caller has a whole /64 to choose from."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)

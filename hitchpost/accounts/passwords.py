"""Passwords that the host hands out."""

from allauth.core import ratelimit
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.crypto import get_random_string

from hitchpost.accounts.names import fold

# Nothing that can be misread as something else on a scrap of paper.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def issue_password(user: User) -> str:
    """It works at once, even if wrong guesses had paused the account."""
    password = "-".join(get_random_string(4, LETTERS) for _ in range(3))
    user.set_password(password)
    user.save()
    nobody = HttpRequest()
    nobody.META["REMOTE_ADDR"] = "::"  # allauth clears an address's count too
    ratelimit.clear(nobody, action="login_failed", key=fold(user.username))
    return password

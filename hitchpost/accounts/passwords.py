"""Passwords that the host hands out."""

from django.contrib.auth.models import User
from django.utils.crypto import get_random_string

# Nothing that can be misread as something else on a scrap of paper.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def issue_password(user: User) -> str:
    """It works at once, since wrong guesses are counted for each password."""
    password = "-".join(get_random_string(4, LETTERS) for _ in range(3))
    user.set_password(password)
    user.save()
    return password

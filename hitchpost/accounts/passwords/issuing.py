"""Passwords that the host hands out."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import get_random_string

from campaigns.team.password_links import end_confinement

# These cannot be mistaken for each other on a scrap of paper.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def issue_password(user: User) -> str:
    """Set and return a new password. It works at once, however many guesses came before."""
    password = "-".join(get_random_string(4, LETTERS) for _ in range(3))
    user.set_password(password)
    with transaction.atomic():
        user.save()
        end_confinement(user)
    return password

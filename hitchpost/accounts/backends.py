from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from hitchpost.accounts.names import find_user


class NameBackend(ModelBackend):
    """Signs in by name, whatever its letter case or spacing."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if username and (user := find_user(username)):
            username = user.username
        return super().authenticate(request, username, password, **kwargs)

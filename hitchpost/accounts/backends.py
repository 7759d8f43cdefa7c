from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db.models import IntegerField
from django.http import HttpRequest

from characters.compiled import Blank, Compiled
from hitchpost.accounts.names import find_user

_USER = Compiled(lambda: User.objects.filter(pk=Blank("pk", IntegerField)))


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

    def get_user(self, user_id: int) -> User | None:
        user = _USER.first(pk=user_id)
        return user if user and self.user_can_authenticate(user) else None

"""For someone locked out of a site that sends no mail."""

from difflib import get_close_matches
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser

from hitchpost.accounts.names import find_user, fold
from hitchpost.accounts.passwords import issue_password
from hitchpost.hosting import install
from hitchpost.management.base import HitchpostCommand


class Command(HitchpostCommand):
    help = "Gives an account a new password, prints it, and signs the account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", metavar="NAME", nargs="+", help="the name they sign in with")

    def handle(self, *, words: list[str], **options: Any) -> None:
        install.prepare_install()
        name = " ".join(words)
        user = find_user(name)
        if user is None:
            names = {fold(each): each for each in User.objects.values_list("username", flat=True)}
            nearest = get_close_matches(fold(name), names, n=1)
            hint = f" Did you mean {names[nearest[0]]!r}?" if nearest else ""
            raise CommandError(f"no account is called {name!r}.{hint}")
        self.stdout.write(f"The new password for {user.username} is {issue_password(user)}")

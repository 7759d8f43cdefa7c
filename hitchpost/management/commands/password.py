"""A host uses this for someone who is locked out of a site that sends no mail."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser

from hitchpost.accounts.names import find_user
from hitchpost.accounts.passwords.issuing import issue_password
from hitchpost.hosting import install
from hitchpost.management.base import HitchpostCommand
from rulesapp.text.names import nearest_name


class Command(HitchpostCommand):
    help = "Gives an account a new password, prints it, and signs the account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", metavar="NAME", nargs="+", help="the name they sign in with")

    def handle(self, *, words: list[str], **options: Any) -> None:
        install.prepare_install()
        name = " ".join(words)
        user = find_user(name)
        if user is None:
            nearest = nearest_name(name, User.objects.values_list("username", flat=True))
            hint = f" Did you mean {nearest!r}?" if nearest else ""
            raise CommandError(f"no account is called {name!r}.{hint}")
        self.stdout.write(f"The new password for {user.username} is {issue_password(user)}")

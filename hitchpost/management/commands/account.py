"""A host uses this for the first person on a site where sign-up needs an invitation."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from hitchpost.accounts.forms import NameField
from hitchpost.accounts.names import find_user, validate_visible
from hitchpost.accounts.passwords.issuing import issue_password
from hitchpost.hosting import install
from hitchpost.management.base import HitchpostCommand


class Command(HitchpostCommand):
    help = "Makes an account, even where sign-up needs an invitation, and prints its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", metavar="NAME", nargs="+", help="the name to sign in with")

    def handle(self, *, words: list[str], **options: Any) -> None:
        install.prepare_install()
        try:
            name = NameField().clean(" ".join(words))
            validate_visible(name)
        except ValidationError as error:
            raise CommandError(f"that name can't be used. {error.messages[0]}") from None
        if taken := find_user(name):
            raise CommandError(
                f"an account is already called {taken.username!r}. "
                "To give it a new password, use: hitchpost password"
            )
        password = issue_password(User(username=name))
        self.stdout.write(f"Made an account for {name}. Its password is {password}")

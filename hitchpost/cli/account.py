"""`hitchpost account`: for the first person on a site where sign-up needs an invitation."""

from argparse import ArgumentParser, Namespace

from hitchpost.cli import Subparsers


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser("account", help="make an account, and print its password")
    parser.add_argument("name", metavar="NAME", nargs="+", help="the name to sign in with")
    return parser


def run(args: Namespace) -> int:
    from hitchpost.install import prepare

    prepare()

    from django.contrib.auth.models import User
    from django.core.exceptions import ValidationError
    from django.core.management import CommandError

    from hitchpost.accounts.forms import NameField
    from hitchpost.accounts.names import find_user, validate_visible
    from hitchpost.accounts.passwords import issue_password

    try:
        name = NameField().clean(" ".join(args.name))
        validate_visible(name)
    except ValidationError as error:
        raise CommandError(f"that name can't be used. {error.messages[0]}") from None
    if taken := find_user(name):
        raise CommandError(
            f"an account is already called {taken.username!r}. "
            "To give it a new password, use: hitchpost password"
        )
    print(f"Made an account for {name}. Its password is {issue_password(User(username=name))}")
    return 0

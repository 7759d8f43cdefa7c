"""`hitchpost password`: for someone locked out of a site that sends no mail."""

from argparse import ArgumentParser, Namespace
from difflib import get_close_matches

from hitchpost.cli import Subparsers


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser("password", help="give an account a new password, and print it")
    parser.add_argument("name", metavar="NAME", nargs="+", help="the name that they sign in with")
    return parser


def run(args: Namespace) -> int:
    from hitchpost.install import prepare

    prepare()

    from django.contrib.auth.models import User
    from django.core.management import CommandError

    from hitchpost.accounts.names import find_user, fold
    from hitchpost.accounts.passwords import issue_password

    name = " ".join(args.name)
    user = find_user(name)
    if user is None:
        names = {fold(known): known for known in User.objects.values_list("username", flat=True)}
        nearest = get_close_matches(fold(name), names, n=1)
        hint = f" Did you mean {names[nearest[0]]!r}?" if nearest else ""
        raise CommandError(f"no account is called {name!r}.{hint}")

    print(f"The new password for {user.username} is {issue_password(user)}")
    return 0

"""`hitchpost password`: for someone locked out of a site that sends no mail."""

from argparse import ArgumentParser, Namespace
from difflib import get_close_matches

from hitchpost.cli import Subparsers

# Nothing that can be misread as something else on a scrap of paper.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser("password", help="give an account a new password, and print it")
    parser.add_argument("name", metavar="NAME", nargs="+", help="the name that they sign in with")
    return parser


def run(args: Namespace) -> int:
    from hitchpost.install import prepare

    prepare()

    from django.contrib.auth.models import User
    from django.core.management import CommandError
    from django.utils.crypto import get_random_string

    from hitchpost.accounts.names import find_user, fold

    name = " ".join(args.name)
    user = find_user(name)
    if user is None:
        names = {fold(known): known for known in User.objects.values_list("username", flat=True)}
        nearest = get_close_matches(fold(name), names, n=1)
        hint = f" Did you mean {names[nearest[0]]!r}?" if nearest else ""
        raise CommandError(f"no account is called {name!r}.{hint}")

    password = "-".join(get_random_string(4, LETTERS) for _ in range(3))
    user.set_password(password)
    user.save(update_fields=["password"])
    print(f"The new password for {user.username} is {password}")
    return 0

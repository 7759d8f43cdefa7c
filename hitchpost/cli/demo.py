"""`hitchpost demo`: a sample campaign to look around in."""

import argparse

from hitchpost.cli import Subparsers

MOST_CHARACTERS = 5000


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser("demo", help="add a sample campaign, and print its accounts")
    parser.add_argument("--password", help="for every demo account (default: one is made up)")
    parser.add_argument(
        "--characters", type=int, default=12, metavar="N", help="how many players' (default: 12)"
    )
    return parser


def run(args: argparse.Namespace) -> int:
    from secrets import token_urlsafe

    from django.core.management import CommandError

    from hitchpost import install

    if not 2 <= args.characters <= MOST_CHARACTERS:
        raise CommandError(f"--characters must be from 2 to {MOST_CHARACTERS}.", returncode=2)
    install.prepare()
    from hitchpost.demo import add_demo

    password = args.password or token_urlsafe(9)
    players = add_demo(password=password, characters=args.characters)
    print("The demo campaign is at /campaigns/demo/. Start the site with: hitchpost serve")
    print("  spinner    its Yarn Spinner")
    print(f"  player1 to player{players}    its players")
    print("  outsider   in no campaign")
    print(f"The password for all of them: {password}")
    return 0

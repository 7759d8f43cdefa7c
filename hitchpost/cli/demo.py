"""`hitchpost demo`: sample campaigns to look around in."""

import argparse

from hitchpost.cli import Subparsers

MOST_CHARACTERS = 5000


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser("demo", help="add sample campaigns, and print the accounts")
    parser.add_argument("--password", help="for every demo account (default: one is made up)")
    parser.add_argument(
        "--characters",
        type=int,
        default=12,
        metavar="N",
        help="how many in the campaign called demo (default: 12)",
    )
    return parser


def run(args: argparse.Namespace) -> int:
    from secrets import token_urlsafe

    from django.core.management import CommandError

    from hitchpost import install

    if not 2 <= args.characters <= MOST_CHARACTERS:
        raise CommandError(f"--characters must be from 2 to {MOST_CHARACTERS}.", returncode=2)
    install.prepare()
    from hitchpost.demo import OUTSIDER, add_demo

    password = args.password or token_urlsafe(9)
    demos, taken_over = add_demo(password=password, characters=args.characters)
    for demo in demos:
        campaign, players = demo.campaign, demo.about["players"]
        print(f"{campaign.engine.name}: {campaign.name}, at {campaign.get_absolute_url()}")
        print(f"  {demo.staff.username:<24}its {campaign.engine.staff_title}")
        print(f"  {f'{players}1 to {players}{demo.players}':<24}its players")
    print(f"In no campaign: {OUTSIDER}")
    print(f"The password for all of them: {password}")
    if taken_over:
        print(f"Except those who have changed theirs, which stands: {', '.join(taken_over)}")
    print("Start the site with: hitchpost serve")
    return 0

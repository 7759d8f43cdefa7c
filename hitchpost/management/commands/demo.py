from secrets import token_urlsafe
from typing import Any

from django.core.management import CommandError, CommandParser

from hitchpost.demo import DOOR, OUTSIDER, add_demo
from hitchpost.hosting import install
from hitchpost.management.base import HitchpostCommand

MOST_CHARACTERS = 5000


class Command(HitchpostCommand):
    help = "Adds a sample campaign of each game, and prints the accounts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--password", help="for every demo account (default: one is made up)")
        parser.add_argument(
            "--characters",
            type=int,
            default=12,
            metavar="N",
            help="how many in the campaign called demo (default: 12)",
        )

    def handle(self, *, password: str | None, characters: int, **options: Any) -> None:
        if not 2 <= characters <= MOST_CHARACTERS:
            raise CommandError(f"--characters must be from 2 to {MOST_CHARACTERS}.", returncode=2)
        install.prepare_install()
        password = password or token_urlsafe(9)
        demos, taken_over = add_demo(password=password, characters=characters)
        write = self.stdout.write
        for demo in demos:
            campaign, players = demo.campaign, demo.about["players"]
            write(f"{campaign.engine.name}: {campaign.name}, at {campaign.get_absolute_url()}")
            write(f"  {demo.staff.username:<24}its Owner and {campaign.engine.staff_title}")
            if campaign.members.filter(user__username=DOOR).exists():
                write(f"  {DOOR:<24}its Door, who checks players in")
            write(f"  {f'{players}1 to {players}{demo.players}':<24}its players")
        write(f"In no campaign: {OUTSIDER}")
        write(f"The password for all of them: {password}")
        if taken_over:
            write(f"Except those who have changed theirs, which stands: {', '.join(taken_over)}")
        write("Start the site with: hitchpost serve")

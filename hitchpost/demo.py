"""The demo: a sample campaign of each game, and the accounts that play in them."""

from collections import Counter
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import transaction

from campaigns.demo import Demo
from campaigns.games import campaign_games
from hitchpost.accounts.names import fold_account_name

# This last name tells the demo's accounts from real ones, which must never be touched.
DEMO_LAST_NAME = "Hitchpost demo"
OUTSIDER = "outsider"
DOOR = "door"


class AddedDemo(NamedTuple):
    demos: list[Demo]
    # Someone has changed the passwords of these accounts, so the demo leaves them alone.
    taken_over: list[str]


@transaction.atomic
def add_demo(*, password: str, characters: int) -> AddedDemo:
    """Run again, it sets the password and adds only missing players."""
    taken_over = _names_with_own_password()
    hashed = make_password(password)
    existing = {fold_account_name(user.username): user for user in User.objects.all()}

    def account_named(name: str) -> User:
        user = existing.get(fold_account_name(name))
        if user and user.last_name != DEMO_LAST_NAME:
            raise CommandError(f"a real account is called {name}, so the demo cannot be added.")
        return user or User.objects.create(username=name, password=hashed, last_name=DEMO_LAST_NAME)

    account_named(OUTSIDER)
    demos = [game.demo(key, account_named) for key, game in campaign_games().items()]
    for demo in demos:
        if not demo.campaign.members.filter(user=demo.staff).exists():
            where = demo.campaign.get_absolute_url()
            raise CommandError(f"a real campaign is at {where}, so the demo cannot be added.")
        demo.fill(characters)
    demos[0].add_door(account_named(DOOR))
    ours = User.objects.filter(last_name=DEMO_LAST_NAME).exclude(username__in=taken_over)
    ours.update(password=hashed)
    return AddedDemo(demos, taken_over)


def _names_with_own_password() -> list[str]:
    """The demo gives all its accounts one hash. A password set in any other way has its own."""
    hashes = dict(User.objects.filter(last_name=DEMO_LAST_NAME).values_list("username", "password"))
    holders = Counter(hashes.values())
    return sorted(name for name, hashed in hashes.items() if holders[hashed] == 1)

"""The demo: a sample campaign of each game, and the accounts that play in them."""

from collections import Counter
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import transaction

from campaigns.demo import Demo
from campaigns.games import campaign_games
from hitchpost.accounts.names import fold
from rulesapp.registry import PACKAGES

# Tells the demo's own accounts from real ones of the same name, which must never be touched.
MARK = "Hitchpost demo"
OUTSIDER = "outsider"


class Added(NamedTuple):
    demos: list[Demo]
    # The demo's accounts whose password someone has changed, and which therefore keep it.
    taken_over: list[str]


@transaction.atomic
def add_demo(*, password: str, characters: int) -> Added:
    """Run again, it sets the password and adds only missing players."""
    taken_over = _taken_over()
    accounts = Accounts(password)
    accounts.named(OUTSIDER)
    demos = [campaign_games()[game].demo(game, accounts.named) for game in PACKAGES]
    for demo in demos:
        _check_own_campaign(demo)
        demo.fill(characters)
    ours = User.objects.filter(last_name=MARK).exclude(username__in=taken_over)
    ours.update(password=accounts.password)
    return Added(demos, taken_over)


def _taken_over() -> list[str]:
    """The demo gives all its accounts one hash. A password set in any other way has its own."""
    hashes = dict(User.objects.filter(last_name=MARK).values_list("username", "password"))
    holders = Counter(hashes.values())
    return sorted(name for name, hashed in hashes.items() if holders[hashed] == 1)


def _check_own_campaign(demo: Demo) -> None:
    if not demo.campaign.members.filter(user=demo.staff).exists():
        where = demo.campaign.get_absolute_url()
        raise CommandError(f"a real campaign is at {where}, so the demo cannot be added.")


class Accounts:
    def __init__(self, password: str) -> None:
        self.password = make_password(password)
        self._known = {fold(user.username): user for user in User.objects.all()}

    def named(self, name: str) -> User:
        user = self._known.get(fold(name))
        if user and user.last_name != MARK:
            raise CommandError(f"a real account is called {name}, so the demo cannot be added.")
        return user or User.objects.create(username=name, password=self.password, last_name=MARK)

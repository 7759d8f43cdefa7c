"""The demo: a sample campaign of each game, and the accounts that play in them."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import transaction

from campaigns.demo import Demo
from hitchpost.accounts.names import fold
from rulesapp.registry import PACKAGES, part

# Tells the demo's own accounts from real ones of the same name, which must never be touched.
MARK = "Hitchpost demo"
OUTSIDER = "outsider"


@transaction.atomic
def add_demo(*, password: str, characters: int) -> list[Demo]:
    """Run again, it sets the password and adds only missing players."""
    accounts = Accounts(password)
    accounts.named(OUTSIDER)
    demos = [part(game, "campaigns.{}.demo:Demo")(game, accounts.named) for game in PACKAGES]
    for demo in demos:
        demo.fill(characters)
    User.objects.filter(last_name=MARK).update(password=accounts.password)
    return demos


class Accounts:
    def __init__(self, password: str) -> None:
        self.password = make_password(password)
        self._known = {fold(user.username): user for user in User.objects.all()}

    def named(self, name: str) -> User:
        user = self._known.get(fold(name))
        if user and user.last_name != MARK:
            raise CommandError(f"a real account is called {name}, so the demo cannot be added.")
        return user or User.objects.create(username=name, password=self.password, last_name=MARK)

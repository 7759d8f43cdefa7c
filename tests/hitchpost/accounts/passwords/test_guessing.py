"""Whoever guesses at a password is slowed, and its owner gets in."""

from functools import partial
from types import SimpleNamespace

import pytest
from django.test import Client

from hitchpost.accounts.passwords import guessing
from hitchpost.accounts.passwords.guessing import DEVICE_COOKIE, Limit
from hitchpost.accounts.passwords.issuing import issue_password
from tests.factories import PASSWORD, UserFactory
from tests.visitors import run_concurrently

pytestmark = pytest.mark.django_db

VENUE = "203.0.113.7"


@pytest.fixture(autouse=True)
def owner():
    return UserFactory(username="Élodie O'Hara")


class Phone:
    def __init__(self, address=VENUE):
        self.client = Client(REMOTE_ADDR=address)
        self.client.get("/accounts/login/")

    def tries(self, password, name="Élodie O'Hara"):
        reply = self.client.post("/accounts/login/", {"login": name, "password": password})
        if reply.status_code == 302:
            self.client.post("/accounts/logout/")
            return "in"
        return "slowed" if "Too many wrong passwords" in reply.text else "wrong"


def known_phone(name="Élodie O'Hara"):
    phone = Phone()
    assert phone.tries(PASSWORD, name) == "in"
    return phone


def test_ten_guesses_slow_the_guesser_and_not_the_owners_new_phone_at_the_same_venue():
    guesser = Phone()
    results = [guesser.tries("a guess", f"élodie{' ' * n}o’hara") for n in range(1, 41)]
    assert results == ["wrong"] * 10 + ["slowed"] * 30
    assert guesser.tries(PASSWORD) == "slowed"
    assert Phone().tries(PASSWORD) == "in"


@pytest.mark.parametrize("address", [VENUE, "2001:db8::{}"])
def test_dropping_cookies_slows_the_address_but_not_the_owners_own_phone(address):
    own = known_phone()
    results = [Phone(address.format(n)).tries("a guess") for n in range(31)]
    assert results == ["wrong"] * 30 + ["slowed"]
    assert own.tries(PASSWORD) == Phone("198.51.100.2").tries(PASSWORD) == "in"


def test_many_addresses_are_slowed_until_there_is_a_new_password(owner, monkeypatch):
    monkeypatch.setattr(guessing, "FROM_ANYWHERE", Limit(guesses=3, seconds=60))
    own = known_phone()
    results = [Phone(f"198.51.100.{n}").tries("a guess") for n in range(4)]
    assert results == ["wrong"] * 3 + ["slowed"]
    assert own.tries(PASSWORD) == "in"
    assert Phone().tries(issue_password(owner)) == "in"


def test_a_known_device_has_a_limit_of_its_own():
    stolen = known_phone()
    assert [stolen.tries("a guess") for _ in range(11)] == ["wrong"] * 10 + ["slowed"]


def test_another_accounts_cookie_exempts_nobody(monkeypatch):
    monkeypatch.setattr(guessing, "FROM_ANYWHERE", Limit(guesses=1, seconds=60))
    guesser = known_phone(UserFactory().username)
    assert guesser.client.cookies[DEVICE_COOKIE].value
    assert [guesser.tries("a guess") for _ in range(2)] == ["wrong", "slowed"]


def test_each_guess_stops_counting_after_its_five_minutes(monkeypatch):
    guesser = Phone()

    def guesses_at(minute, count):
        monkeypatch.setattr(guessing, "time", SimpleNamespace(time=lambda: minute * 60))
        return [guesser.tries("a guess") for _ in range(count)]

    assert guesses_at(0, 2) + guesses_at(4, 9) == ["wrong"] * 10 + ["slowed"]
    assert guesses_at(6, 3) == ["wrong"] * 2 + ["slowed"]


@pytest.mark.django_db(transaction=True)
def test_guesses_at_once_are_all_counted(monkeypatch):
    monkeypatch.setattr(guessing, "FROM_ANYWHERE", Limit(guesses=4, seconds=60))
    assert run_concurrently(*(partial(Phone().tries, "a guess") for _ in range(4))) == ["wrong"] * 4
    assert Phone().tries("a guess") == "slowed"

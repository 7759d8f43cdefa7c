"""Who is calling, what the log says of them, and the door that is not there."""

import pytest
from allauth.core.internal.ratelimit import CACHE_LOCK_TIMEOUT, cache_lock
from django.apps import apps
from django.core.cache import cache

from hitchpost.accounts.passwords import guessing
from hitchpost.hosting import environment, logs
from tests.factories import PASSWORD, CharacterFactory, UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(logs.RedactingFormatter())
    return caplog


@pytest.fixture
def behind_a_proxy(settings, monkeypatch):
    monkeypatch.setenv("HITCHPOST_URL", "https://larp.example.org")
    settings.PROXIES = environment.trusted_proxies()


def sign_in(client, name, password="a guess", forwarded="", peer="127.0.0.1"):
    form, headers = {"login": name, "password": password}, {"X-Forwarded-For": forwarded}
    return client.post("/accounts/login/", form, headers=headers, REMOTE_ADDR=peer)


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "caller"),
    [
        ("", "127.0.0.1", "203.0.113.7", "127.0.0.1"),
        ("127.0.0.1", "127.0.0.1", "203.0.113.7, 198.51.100.2", "198.51.100.2"),
        ("127.0.0.1", "198.51.100.2", "203.0.113.7", "198.51.100.2"),
        ("127.0.0.1", "127.0.0.1", "nonsense", "127.0.0.1"),
        ("::1, 10.0.0.0/8", "::1", "203.0.113.7, 2001:db8::2, 10.1.2.3", "2001:db8::2"),
    ],
)
def test_only_a_proxy_is_believed(
    client, settings, monkeypatch, log, proxies, peer, forwarded, caller
):
    monkeypatch.setenv("HITCHPOST_PROXIES", proxies)
    settings.PROXIES = environment.trusted_proxies()
    sign_in(client, "Ada", forwarded=forwarded, peer=peer)
    assert f"Failed sign-in from {caller}," in log.text


def test_a_forged_address_neither_evades_the_limit_nor_frames(client, monkeypatch, behind_a_proxy):
    monkeypatch.setattr(guessing, "FROM_AN_ADDRESS_IN_ALL", guessing.Limit(guesses=3, seconds=60))
    venue, guesser = "203.0.113.7", "198.51.100.2"
    for number in range(3):
        sign_in(client, f"name {number}", forwarded=f"{venue}, {guesser}")
    assert "Too many" in sign_in(client, "another", forwarded=f"192.0.2.1, {guesser}").text
    assert sign_in(client, UserFactory().username, PASSWORD, forwarded=venue).status_code == 302


def test_a_lock_that_a_crash_left_behind_lapses_before_the_next_caller_gives_up():
    assert cache.add("venue:lock", True, CACHE_LOCK_TIMEOUT)
    assert not cache.add("venue:lock", True, CACHE_LOCK_TIMEOUT)
    with cache_lock("venue") as locked:
        assert locked


def test_the_log_names_an_account_but_never_what_was_typed(client, log):
    UserFactory(username="Ada")
    sign_in(client, "ada", "hunter2")
    sign_in(client, "hunter2")
    assert "for 'Ada'" in log.text
    assert "for an unknown name" in log.text
    assert "hunter2" not in log.text


@pytest.mark.parametrize(
    "path",
    ["campaigns/join", "campaigns/claim", "accounts/confirm-email", "accounts/password/reset/key"],
)
def test_the_log_has_the_path_of_an_error_but_not_its_secret(client, log, path):
    assert client.get(f"/{path}/1-s3cret/?%00").status_code == 400
    assert f"/{path}/.../" in log.text
    assert "s3cret" not in log.text


def test_a_signed_out_page_that_keeps_polling_does_not_fill_the_log(client, log):
    client.get("/characters/", headers={"HX-Request": "true"})
    client.get("/nowhere")
    assert [r.status_code for r in log.records if logs.is_worth_logging(r)] == [404]


def test_there_is_no_admin_site_and_a_superuser_is_nobody_special(client):
    assert not apps.is_installed("django.contrib.admin")
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    assert client.get("/admin/").status_code == 404
    assert client.get(CharacterFactory().get_absolute_url()).status_code == 404

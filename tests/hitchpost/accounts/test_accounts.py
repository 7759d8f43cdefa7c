import re

import pytest
from django.contrib import auth
from django.contrib.auth.models import User

from hitchpost.accounts import adapter

pytestmark = pytest.mark.django_db

PASSWORD = "rusty hitching post"


@pytest.fixture
def elodie():
    return User.objects.create_user("Élodie O'Hara", "elodie@example.org", PASSWORD)


@pytest.fixture
def with_mail(settings):
    settings.MAIL_ENABLED = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


def sign_up(client, name, password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": password, **more})


def sign_in(client, name, password=PASSWORD, **headers):
    return client.post("/accounts/login/", {"login": name, "password": password}, headers=headers)


def signed_in_as(client):
    return auth.get_user(client).username


def test_sign_up_asks_for_a_name_and_one_password(client):
    assert list(client.get("/accounts/signup/").context["form"].fields) == ["username", "password1"]


@pytest.mark.parametrize("name", ["Ada Quill", "温 小龙", "O’Hara, Jr.", "علی\u200cرضا", "a@b.org"])
def test_a_name_is_kept_as_typed(client, name):
    assert sign_up(client, name).url == "/characters/"
    assert signed_in_as(client) == name


@pytest.mark.parametrize("name", ["  ", "...", "Ada\u202eQuill", "x" * 151, "\ufdfa" * 20])
def test_a_blank_invisible_or_endless_name_is_refused(client, name):
    assert sign_up(client, name).context["form"].has_error("username")
    assert not User.objects.exists()


@pytest.mark.parametrize("password", ["short", "password123"])
def test_a_weak_password_is_refused_and_the_name_is_kept(client, password):
    response = sign_up(client, "Ada Quill", password)
    assert response.context["form"].has_error("password1")
    assert 'value="Ada Quill"' in response.text


@pytest.mark.parametrize("spelling", ["élodie o'hara", " ÉLODIE   O’HARA ", "E\u0301lodie O'Hara"])
def test_every_spelling_of_a_name_is_one_account(client, elodie, spelling):
    form = sign_up(client, spelling, "another password").context["form"]
    assert form.has_error("username", "username_taken")
    sign_in(client, spelling)
    assert signed_in_as(client) == elodie.username


@pytest.mark.django_db(transaction=True)
def test_a_name_taken_during_sign_up_is_refused(client, elodie, monkeypatch):
    monkeypatch.setattr(adapter, "find_user", lambda name: None)
    form = sign_up(client, elodie.username, "another password").context["form"]
    assert form.has_error("username")


def test_the_destination_survives_the_way_from_sign_in_to_sign_up(client):
    link = client.get("/accounts/login/?next=/rules/").context["signup_url"]
    assert 'name="next" value="/rules/"' in client.get(link).text
    assert sign_up(client, "Ada", next="/rules/").url == "/rules/"


@pytest.mark.parametrize("destination", ["https://example.org/", "http://["])
def test_a_foreign_or_garbled_destination_is_ignored(client, destination):
    assert client.get("/accounts/login/", {"next": destination}).status_code == 200
    assert sign_up(client, "Ada", next=destination).url == "/characters/"


def test_a_whole_venue_signs_up_mistypes_and_signs_in_from_one_address(client):
    for number in range(80):
        name = f"Player {number}"
        assert sign_up(client, name).status_code == 302
        client.logout()
        sign_in(client, name, "a slip of the thumb")
        assert sign_in(client, name).status_code == 302
        client.logout()


def test_signing_out_takes_a_post(client, elodie):
    client.force_login(elodie)
    client.get("/accounts/logout/")
    assert signed_in_as(client) == elodie.username
    client.post("/accounts/logout/")
    assert signed_in_as(client) == ""


def test_a_password_can_be_changed(client, elodie):
    client.force_login(elodie)
    new = {"password1": "a better one", "password2": "a better one"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    elodie.refresh_from_db()
    assert elodie.check_password("a better one")


def test_with_no_mail_a_forgotten_password_is_a_matter_for_the_host(client, elodie, mailoutbox):
    response = client.post("/accounts/password/reset/", {"email": elodie.email})
    assert "ask whoever hosts it" in response.text
    assert mailoutbox == []


def test_with_no_mail_an_address_is_kept_and_nothing_claims_to_be_sent(client, elodie, mailoutbox):
    client.force_login(elodie)
    form = {"email": "new@example.org", "action_add": ""}
    response = client.post("/accounts/email/", form, follow=True)
    assert "new@example.org" in response.text
    assert list(response.context["messages"]) == []
    assert mailoutbox == []


def test_with_mail_an_address_is_still_optional(client, with_mail):
    assert "email" in client.get("/accounts/signup/").context["form"].fields
    assert sign_up(client, "Ada").status_code == 302


def test_with_mail_an_address_is_confirmed_by_its_link(client, with_mail, mailoutbox):
    sign_up(client, "Ada", email="ada@example.org")
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    assert "Does ada@example.org belong to Ada?" in client.get(link).text
    client.post(link)
    assert User.objects.get().emailaddress_set.get().verified


def test_with_mail_a_link_resets_the_password_once(client, elodie, with_mail, mailoutbox):
    client.post("/accounts/password/reset/", {"email": elodie.email})
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    page = client.get(link, follow=True)
    new = {"password1": "a better one", "password2": "a better one"}
    client.post(page.context["action_url"], new)
    assert signed_in_as(client) == elodie.username
    assert "This link has been used" in client.get(link, follow=True).text

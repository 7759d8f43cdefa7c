import logging
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from campaigns.models import Dossier, PasswordLink
from hitchpost.accounts.passwords.issuing import issue_password
from hitchpost.hosting.logs import RedactingFormatter
from tests.campaigns.team.steps import (
    NEW_PASSWORD,
    ask_for_link,
    make_link,
    read_log,
    set_role,
    use_link,
)
from tests.factories import PASSWORD, CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal, words


@pytest.fixture
def bea(campaign):
    return MemberFactory(campaign=campaign, name="Bea", user__username="bea ortiz")


def sign_in(password):
    return Client().post("/accounts/login/", {"login": "bea ortiz", "password": password})


def update_account(member, **fields):
    User.objects.filter(pk=member.user_id).update(**fields)


def update_role(member, role):
    member.user.memberships.update(role=role)


def give_a_past(member):
    character = CharacterFactory(campaign=member.campaign, owner=member.user)
    Dossier.objects.create(campaign=CampaignFactory(), character=character)


STANDINGS = {
    "door here": lambda bea: update_role(bea, "door"),
    "staff here": lambda bea: update_role(bea, "staff"),
    "staff elsewhere": lambda bea: CampaignFactory(spinner=bea.user),
    "plays elsewhere": lambda bea: MemberFactory(user=bea.user),
    "removed elsewhere": lambda bea: CampaignFactory().removals.create(user=bea.user, name="B"),
    "superuser": lambda bea: update_account(bea, is_superuser=True),
    "email": lambda bea: update_account(bea, email="bea@example.org"),
    "second email": lambda bea: EmailAddress.objects.create(user=bea.user, email="b@example.org"),
}
HOLDINGS = STANDINGS | {
    "character outside": lambda bea: CharacterFactory(owner=bea.user),
    "character with a past": give_a_past,
    "memorial elsewhere": lambda bea: CampaignFactory().endings.create(
        player=bea.user, name="Wen", fate="died", day="2020-01-01", shown=False
    ),
}


def test_a_link_sets_a_password_once_and_the_player_is_told(campaign, colleague, bea):
    CharacterFactory(campaign=campaign, owner=bea.user)
    old_phone, link = Visitor(bea.user), make_link(colleague, bea)
    assert "bea ortiz" in words(ok(Client().get(link)))
    assert "too short" in words(use_link(link, "short"))
    used = use_link(link)
    assert "through a link from Noor" in words(used.client.get(used.url))
    assert "/login/" in old_phone.get(campaign).url
    assert use_link(link, "another passphrase").status_code == 404
    assert sign_in(NEW_PASSWORD).status_code == 302
    assert "through a link from Noor" in words(sign_in(PASSWORD))
    assert "Noor" not in words(sign_in("only a guess"))
    assert "has now been used" in read_log(colleague, campaign)


@pytest.mark.parametrize("gain", HOLDINGS.values(), ids=HOLDINGS)
def test_an_account_with_more_gets_no_link_and_loses_one_that_was_made(spinner, bea, gain):
    link = make_link(spinner, bea)
    gain(bea)
    assert use_link(link).status_code == 404
    assert refusal(ask_for_link(spinner, bea)) == (
        "Only the site's host can give Bea a new password. "
        "Ask the host to run: hitchpost password 'bea ortiz'"
    )


def test_a_link_ends_with_its_day_its_author_and_the_password(campaign, spinner, colleague, bea):
    noor = colleague.user.memberships.get()
    endings = [
        lambda: PasswordLink.objects.update(made_at=F("made_at") - timedelta(hours=24)),
        lambda: ask_for_link(spinner, bea, revoke=1),
        lambda: ask_for_link(spinner, bea),
        lambda: issue_password(bea.user),
        lambda: (set_role(spinner, noor, "door"), set_role(spinner, noor, "staff")),
        lambda: update_role(noor, "player"),
    ]
    for end in endings:
        link = make_link(colleague, bea)
        end()
        assert use_link(link).status_code == 404


def test_only_its_author_is_shown_a_link_and_no_log_holds_it(campaign, spinner, colleague, bea):
    code = (link := make_link(colleague, bea)).split("/")[-2]
    assert code not in spinner.get(campaign, f"team/{bea.pk}/password/").text
    assert use_link(link.replace(code, code.partition(":")[0])).status_code == 404
    assert code[:8] not in RedactingFormatter().format(logging.makeLogRecord({"msg": link}))


def test_afterwards_the_account_gains_nothing_until_the_host_steps_in(campaign, spinner, bea):
    character, elsewhere = CharacterFactory(campaign=campaign, owner=bea.user), CampaignFactory()
    client = use_link(make_link(spinner, bea)).client
    # Whoever used the link can change the password too, so that proves nothing.
    change = {"oldpassword": NEW_PASSWORD, "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/password/change/", change).status_code == 302
    sheet, joining = character.get_absolute_url(), f"/campaigns/join/{elsewhere.invite_code}/"
    beyond = [joining, "/campaigns/new/", "/characters/new/", "/characters/import/confirm/"]
    beyond += [f"{sheet}copy/", f"{sheet}campaign/leave/", "/accounts/email/"]
    for signed_in in (client, sign_in(PASSWORD).client):
        for url in (*beyond, "/accounts/data/delete/"):
            refused = signed_in.post(url, {"known_as": "Bea"}, headers={"HX-Request": "true"})
            assert "hitchpost password 'bea ortiz'" in refusal(refused), url
    ok(client.post(f"{sheet}comment/", {"text": "Back again"}))
    assert "hitchpost password" in refusal(set_role(spinner, bea, "staff"))

    password = issue_password(User.objects.get(pk=bea.user_id))
    assert "/login/" in client.get(sheet).url
    client = sign_in(password).client
    assert client.post(joining, {"known_as": "Bea"}).status_code == 302
    assert "through a link from" in words(client.get("/accounts/password/change/"))
    ok(set_role(spinner, bea, "staff"))


@pytest.mark.parametrize("gain", STANDINGS.values(), ids=STANDINGS)
def test_what_the_account_is_given_by_other_means_stays_shut(campaign, spinner, bea, gain):
    client = use_link(make_link(spinner, bea)).client
    gain(bea)
    assert client.get("/campaigns/").status_code == 403

"""News, from the change that causes it to a real SMTP server."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaigns.models import Role
from campaigns.models.news import News, Subscription, Topic
from campaigns.news import mailing
from campaigns.news.reminding import remind_players
from campaigns.news.telling import Tiding, tell_player, tell_players
from tests.campaigns.rumours.test_rumours import TEXT, send
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, words


@pytest.fixture
def campaign(mailbox, settings, transactional_db):
    settings.PUBLIC_URL = "http://testserver"
    return CampaignFactory(spinner__email="spinner@example.org")


@pytest.fixture
def ada(campaign):
    return CharacterFactory(campaign=campaign, name="Ada", owner__email="ada@example.org", xp=28)


@pytest.fixture
def mails_after(mailbox, run_tasks):
    def mails_after(**wait):
        """Let that much time pass, and return what the worker then sends."""
        News.objects.update(made_at=F("made_at") - timedelta(**wait))
        Subscription.objects.update(last_mailed_at=F("last_mailed_at") - timedelta(**wait))
        while mailing.mail_due_news():
            pass
        run_tasks()
        sent, mailbox.messages = mailbox.messages, []
        return sent

    return mails_after


def test_staff_hear_of_a_wait_and_the_player_of_the_verdict(campaign, mails_after):
    # Neither a Door nor staff whose account is disabled get anything.
    MemberFactory(campaign=campaign, role=Role.DOOR, user__email="door@example.org")
    MemberFactory(campaign=campaign, staff=True, user__is_active=False, user__email="x@example.org")
    waits, answered = (
        CharacterFactory(campaign=campaign, name=name, owner__email=f"{n}@example.org")
        for n, name in enumerate(("林美", "Bo"))
    )
    for character in (waits, answered):
        Visitor(character.owner).hand_in(character)
    ok(Visitor(campaign.spinner).verdict(answered))
    assert {(mail["To"], mail["Subject"].strip()) for mail in mails_after(minutes=5)} == {
        ("spinner@example.org", "[Hitchpost] 林美 is waiting for a Yarn Spinner"),
        ("1@example.org", "[Hitchpost] Bo has been approved"),
    }


def test_what_happens_close_together_is_one_mail(campaign, ada, mails_after):
    spinner = Visitor(campaign.spinner)
    tell_player(ada, Topic.PAYMENT, "Ada was paid <5> & more.", "/purse/")
    assert mails_after(minutes=4) == []
    send(spinner, campaign, query="Might")
    ok(spinner.post(send(spinner, campaign, text="A slip."), "take-back/"))
    [mail] = mails_after(minutes=1)
    body = mail.get_content()
    assert mail["Subject"] == "[Hitchpost] Ada was paid <5> & more (and 1 more)"
    assert all(each in body for each in (TEXT, "<5> & more", "http://testserver/purse/"))
    assert not any(each in body for each in ("A slip", "Might"))

    tell_player(ada, Topic.PAYMENT, "Read in time.")
    ok(Visitor(ada.owner).post(campaign, "news/read/", up_to=timezone.now().isoformat()))
    tell_player(ada, Topic.PAYMENT, "Again.")
    assert mails_after(minutes=55) == []
    assert [mail["Subject"] for mail in mails_after(minutes=5)] == ["[Hitchpost] Again"]
    assert mails_after(days=1) == []


def test_the_link_in_a_mail_turns_it_off_with_one_tap_and_no_sign_in(ada, mails_after):
    def mails_about_a_payment():
        tell_player(ada, Topic.PAYMENT, "Paid.")
        return mails_after(hours=1)

    [mail] = mails_about_a_payment()
    # A mail program reads this header as it was sent, and would not decode it.
    link = dict(mail.raw_items())["List-Unsubscribe"].strip().strip("<>")
    assert link in mail.get_content()
    stranger = Client(enforce_csrf_checks=True)
    assert "Turn it off" in stranger.get(link).text
    assert mails_about_a_payment()
    assert "is off" in stranger.post(link, {"List-Unsubscribe": "One-Click"}).text
    assert not mails_about_a_payment()

    client = Visitor(ada.owner).client
    assert "It is off" in words(client.get("/accounts/email/"))
    ok(client.post("/accounts/email/news/", {"wanted": "on"}))
    assert [mail["Subject"] for mail in mails_about_a_payment()] == ["[Hitchpost] Paid"]
    ada.owner.delete()
    assert stranger.post(link).status_code == 404


def test_a_deadline_and_xp_at_risk_are_each_reminded_of_once(campaign, ada, mails_after):
    bo = CharacterFactory(campaign=campaign, owner__email="bo@example.org", xp=1)
    downtime = campaign.downtimes.create(closes_at=timezone.now() + timedelta(days=3))
    downtime.actions.create(character=bo)
    game = campaign.games.create(day=campaign.ruleset.today() + timedelta(days=5))
    remind_players()
    assert mails_after(hours=1) == []
    campaign.downtimes.update(closes_at=timezone.now() + timedelta(days=1))
    campaign.games.update(day=game.day - timedelta(days=3))
    remind_players()
    [mail] = mails_after(hours=1)
    assert all(each in mail.get_content() for each in ("Ada has handed in nothing", "28 of 30 XP"))
    remind_players()
    assert mails_after(hours=1) == []


def test_many_are_mailed_in_rounds(campaign, mails_after, monkeypatch):
    monkeypatch.setattr(mailing, "READERS_IN_A_ROUND", 2)
    cast = [CharacterFactory(campaign=campaign, owner__email=f"{n}@example.org") for n in range(3)]
    cast += [CharacterFactory(campaign=campaign, owner=None), CharacterFactory(campaign=campaign)]
    tell_players(Tiding(each, Topic.PAYMENT, "Paid.") for each in cast)
    assert sorted(mail["To"][0] for mail in mails_after(minutes=5)) == ["0", "1", "2"]
    assert not News.objects.filter(awaits_mail=True).exists()

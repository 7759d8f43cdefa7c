"""Every mail, from the page that causes it through the queue to a real SMTP server."""

import re

import pytest
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from hitchpost.background.mail import MINUTES_BEFORE_RETRIES
from tests.factories import PASSWORD


@pytest.fixture
def retry(run_tasks):
    def retry():
        waiting = DBTaskResult.objects.filter(status="READY").update(run_after=timezone.now())
        run_tasks()
        return waiting

    return retry


def link_in(message):
    return re.search(r"http://\S+", message.get_content())[0]


def test_the_links_that_confirm_an_address_and_reset_a_password(client, mailbox, run_tasks):
    form = {"username": "温 小龙", "password1": PASSWORD, "email": "wen@example.org"}
    client.post("/accounts/signup/", form)
    client.logout()
    client.post("/accounts/password/reset/", {"email": "wen@example.org"})
    assert mailbox.messages == []
    run_tasks()
    confirmation, reset = mailbox.messages
    assert "belong to 温 小龙?" in client.get(link_in(confirmation)).text
    assert 'name="password1"' in client.get(link_in(reset), follow=True).text


def test_a_change_that_is_rolled_back_sends_nothing(mailbox, run_tasks):
    with transaction.atomic():
        send_mail("News", "Hello", None, ["ada@example.org"])
        transaction.set_rollback(True)
    run_tasks()
    assert mailbox.messages == []


def test_a_bad_address_stops_no_other_and_only_a_passing_fault_is_retried(
    mailbox, run_tasks, retry, caplog
):
    mailbox.refusals = {"gone@example.org": "550 No such user", "full@example.org": "452 Later"}
    addresses = ["gone@example.org", "a\nb@example.org", "full@example.org", "ada@example.org"]
    send_mail("Reset", "s3cret", None, addresses)
    run_tasks()
    assert mailbox.recipients == ["ada@example.org"]
    mailbox.refusals = {}
    assert retry() == 1
    assert mailbox.recipients == ["ada@example.org", "full@example.org"]
    assert caplog.text.count("was given up") == 2
    assert "s3cret" not in caplog.text


def test_a_mail_server_that_stays_down_is_given_up(mailbox, run_tasks, retry, caplog):
    mailbox.refusals = {"ada@example.org": "421 Closing down"}
    send_mail("News", "Hello", None, ["ada@example.org"])
    run_tasks()
    assert [retry() for _ in MINUTES_BEFORE_RETRIES] == [1] * len(MINUTES_BEFORE_RETRIES)
    assert retry() == 0
    assert caplog.text.count("was given up") == 1

"""With a worker running, a long request gets through its job the reply that a short one gets."""

import re

import pytest
from django.test import Client

from campaigns.models import Role
from characters.jobs import long_requests, progress, running
from characters.models.jobs import Job, JobFile
from hitchpost.background.worker import run_next_task
from hitchpost.hosting.presence import running_as_worker
from tests.campaigns.rules.changing import preview_house_rules
from tests.factories import CampaignFactory, CharacterFactory
from tests.jobs import run_jobs
from tests.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(monkeypatch):
    monkeypatch.setattr(long_requests, "MOST_ENTRIES", 0)
    with running_as_worker():
        yield CampaignFactory()


@pytest.fixture
def ada(campaign):
    return CharacterFactory(campaign=campaign, name="Ada Quill", xp=28)


@pytest.fixture
def staff(campaign, client):
    client.force_login(campaign.spinner)
    return client


def award(staff, campaign, ada, **more):
    sent = {"characters": [ada.pk], "amount": 3, "dated": "2020-01-01", "reason": "Tea", **more}
    return staff.post(f"{campaign.get_absolute_url()}xp/", sent)


def reply_to(client, started):
    assert started.url.startswith("/jobs/")
    run_jobs()
    return client.get(client.get(started.url).url)


def confirmation_in(page):
    return re.search(r'name="confirmed" value="([^"]+)"', page.text)[1]


def test_an_award_is_previewed_and_saved_and_only_the_saving_is_logged(staff, campaign, ada):
    preview = reply_to(staff, award(staff, campaign, ada))
    assert "would lose <b>1</b> of 3" in preview.text
    started = award(staff, campaign, ada, confirmed=confirmation_in(preview))
    assert campaign.awards.count() == campaign.staff_actions.count() == 0
    saved = reply_to(staff, started)
    assert "Awarded." in staff.get(saved["Location"]).text
    assert campaign.staff_actions.get().detail == "Tea: 3 XP to 1 character"
    assert not JobFile.objects.filter(is_result=False).exists()
    assert re.findall(r'class="tag.*?>(.*?)<', staff.get("/jobs/").text) == [
        "done",
        "nothing saved",
    ]


def test_a_stored_page_can_be_sent_from_its_jobs_address(campaign, ada):
    rules = f"{campaign.get_absolute_url()}house-rules/"
    started = preview_house_rules(Visitor(campaign.spinner), campaign, xp_cap=40)
    later = Client(enforce_csrf_checks=True)
    later.force_login(campaign.spinner)
    page = reply_to(later, started)
    fields = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text))
    assert f'<form class="card stack" method="post" action="{rules}"' in page.text
    reply_to(later, later.post(rules, fields | {"confirmed": confirmation_in(page), "why": "Room"}))
    assert campaign.rule_changes.get().why == "Room"


def test_a_preview_of_rules_is_not_listed_as_a_change(staff, campaign, ada):
    reply_to(staff, preview_house_rules(Visitor(campaign.spinner), campaign, xp_cap=40))
    assert Job.objects.get().title == f"A preview of new rules for {campaign.name}"


def test_a_cancellation_that_comes_before_the_commit_undoes_the_change(
    staff, campaign, ada, monkeypatch
):
    award(staff, campaign, ada, amount=1)
    run_once = long_requests.run_once

    def cancel_first(request, change):
        Job.objects.update(state="cancelled")
        return run_once(request, change)

    monkeypatch.setattr("campaigns.long_work.run_once", cancel_first)
    run_jobs()
    assert Job.objects.get().state == "cancelled"
    assert campaign.awards.count() == campaign.staff_actions.count() == 0


def test_former_staff_can_neither_have_a_job_run_nor_see_its_reply(staff, campaign, ada):
    answered = award(staff, campaign, ada).url
    run_jobs()
    waiting = award(staff, campaign, ada, amount=1).url
    campaign.members.filter(user=campaign.spinner).update(role=Role.PLAYER)
    run_jobs()
    assert staff.get(answered).status_code == staff.get(f"{answered}result/").status_code == 403
    assert "you may no longer do this" in staff.get(waiting).text
    assert not campaign.awards.exists()


def test_a_refusal_is_told_on_the_jobs_page_and_a_fourth_job_is_refused(staff, campaign, ada):
    pay = f"{campaign.get_absolute_url()}refunds/pay/"
    *started, fourth = (staff.post(pay) for _ in range(4))
    assert fourth.status_code == 422
    run_jobs()
    assert "Tick at least one." in staff.get(started[0].url).text


@pytest.mark.django_db(transaction=True)
def test_a_long_step_makes_way_for_another_accounts_job(staff, campaign, ada, monkeypatch):
    monkeypatch.setattr(long_requests, "SECONDS_IN_A_TURN", 0)
    monkeypatch.setattr(progress, "PORTION", 1)
    wen = CharacterFactory(campaign=campaign, xp=28)
    award(staff, campaign, ada, characters=[ada.pk, wen.pk])
    other, their_staff = CampaignFactory(), Client()
    their_staff.force_login(other.spinner)
    award(their_staff, other, CharacterFactory(campaign=other))
    states = []

    def go_round(**signal):
        run_next_task(running.QUEUE)
        states.append(list(Job.objects.values_list("state", flat=True)))

    # django-tasks-db would set handlers of its own.
    monkeypatch.setattr("signal.signal", lambda *_: None)
    long_requests.turn_is_over.connect(go_round)
    try:
        run_next_task(running.QUEUE)
    finally:
        long_requests.turn_is_over.disconnect(go_round)
    assert states == [["running", "done"]]
    assert Job.objects.filter(state="done").count() == 2
    # The other job wrote while this preview ran, and only it is logged.
    assert (campaign.staff_actions.count(), other.staff_actions.count()) == (0, 1)

"""A change and its receipt are stored together, and a key is good for one change."""

import re
from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import F
from django.http import HttpResponseServerError
from django.test import Client
from django.test.utils import CaptureQueriesContext

from characters.models import Receipt
from characters.sending.receipts import KEPT_FOR, answer_once, delete_old_receipts
from tests.factories import PASSWORD, CharacterFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, ok, refusal, run_concurrently, words


@pytest.fixture
def ada(db):
    return CharacterFactory(finished=True)


@pytest.fixture
def key():
    return uuid4()


def headers(key):
    return {"Idempotency-Key": str(key), "HX-Request": "true"}


def mark(client, character, key, kind="wound", amount=1):
    url = f"{character.get_absolute_url()}play/mark/"
    return client.post(url, {"kind": kind, "amount": amount}, headers=headers(key))


def test_a_key_counts_once_and_a_new_key_counts_again(ada, key):
    client = Visitor(ada.owner).client
    replies = [mark(client, ada, each) for each in (key, key, uuid4())]
    assert [reply["HX-Trigger"] for reply in replies] == ["poll"] * 3
    assert ada.marks.count() == 2


def test_sendings_of_one_key_at_once_count_once(transactional_db, ada, key):
    clients = [Visitor(ada.owner).client for _ in range(4)]
    replies = run_concurrently(*(lambda each=each: mark(each, ada, key) for each in clients))
    assert [reply.status_code for reply in replies] == [200] * 4
    assert ada.marks.count() == 1


def test_a_second_sending_at_once_is_not_refused_for_what_the_first_did(transactional_db, key):
    member = MemberFactory()
    players = [Visitor(member.user) for _ in range(4)]
    replies = run_concurrently(
        *(partial(each.post, member.campaign, "leave/", once=key) for each in players)
    )
    assert [reply.get("HX-Redirect") for reply in replies] == ["/campaigns/"] * 4


def test_a_refusal_stands_for_a_copy_that_arrives_late(ada, key):
    client = Visitor(ada.owner).client
    said = refusal(mark(client, ada, key, "heal"))
    ok(mark(client, ada, uuid4()))
    assert refusal(mark(client, ada, key, "heal")) == said


def test_a_change_that_was_given_up_cannot_arrive_afterwards(ada, key):
    client = Visitor(ada.owner).client
    assert client.get("/receipt/", headers=headers(key)).status_code == 204
    assert "never reached" in refusal(client.post("/receipt/", headers=headers(key)))
    assert "never reached" in refusal(mark(client, ada, key))
    assert not ada.marks.exists()


def test_a_reply_is_given_again_only_to_its_sender(ada, key):
    refusal(mark(Visitor(ada.owner).client, ada, key, "heal"))
    for client in (Client(), Visitor(UserFactory()).client):
        reply = client.get("/receipt/", headers=headers(key))
        assert (reply.status_code, reply.content) == (401, b"")


def test_a_reply_given_again_brings_its_message_once(ada, key):
    url = f"{ada.get_absolute_url()}archive/"
    ok(Visitor(ada.owner).client.post(url, headers=headers(key)))
    client = Visitor(ada.owner).client
    for _ in range(2):
        reply = client.post(url, headers=headers(key))
    assert words(client.get(reply["HX-Redirect"])).count("is archived, and can be") == 1


def test_a_form_sent_twice_with_no_script_counts_once_for_each_page(db):
    user = UserFactory()
    client = Visitor(user).client
    for made in (1, 2):
        page = client.get("/characters/new/").text
        [*_, token] = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page)
        form = {"csrfmiddlewaretoken": token, "name": "Ada", "start": "blank"}
        first, second = (client.post("/characters/new/", form) for _ in range(2))
        assert (first.url, user.characters.count()) == (second["Location"], made)


def test_two_forms_of_one_page_with_the_same_fields_are_two_changes(ada):
    bo, client = CharacterFactory(owner=ada.owner), Visitor(ada.owner).client
    for each in (ada, bo):
        ok(client.post(f"{each.get_absolute_url()}archive/", {"csrfmiddlewaretoken": "the page's"}))
    assert ada.owner.characters.filter(archived=True).count() == 2


def test_a_change_that_met_an_expired_sign_in_counts_after_signing_in(ada, key):
    assert mark(Client(), ada, key).status_code == 401
    assert mark(Visitor(ada.owner).client, ada, key).status_code == 200
    assert ada.marks.count() == 1


def test_a_fault_after_the_view_has_saved_undoes_the_change(ada, key, rf):
    def save_and_fail(request):
        ada.marks.create(position=1, kind="wound", amount=1)
        return HttpResponseServerError()

    request = rf.post(f"{ada.get_absolute_url()}play/mark/")
    request.user = ada.owner
    assert answer_once(request, key, save_and_fail).status_code == 500
    assert (ada.marks.count(), Receipt.objects.count()) == (0, 0)


def test_a_receipt_outlasts_the_change_on_the_device(settings):
    script = (settings.BASE_DIR / "static" / "sending/device.js").read_text()
    [days] = re.findall(r"KEPT_FOR_MS: (\d+) \* 24 \* 60 \* 60 \* 1000", script)
    assert timedelta(days=int(days)) < KEPT_FOR


def test_a_key_that_is_no_uuid_is_refused(ada):
    assert mark(Visitor(ada.owner).client, ada, "soon").status_code == 400
    assert not ada.marks.exists()


def test_only_old_receipts_are_deleted(ada, key):
    client = Visitor(ada.owner).client
    mark(client, ada, uuid4())
    Receipt.objects.update(made_at=F("made_at") - timedelta(hours=2))
    mark(client, ada, key)
    Receipt.objects.update(made_at=F("made_at") - KEPT_FOR + timedelta(hours=1))
    delete_old_receipts()
    assert Receipt.objects.get().key == key


@pytest.mark.parametrize(("password", "is_in"), [(PASSWORD, True), ("a stranger's guess", False)])
def test_signing_up_again_signs_in_only_with_the_same_password(db, password, is_in):
    Client().post("/accounts/signup/", {"username": "Bea", "password1": PASSWORD})
    again = Client()
    reply = again.post("/accounts/signup/", {"username": "Bea", "password1": password})
    assert (reply.status_code == 302, "_auth_user_id" in again.session) == (is_in, is_in)
    assert User.objects.count() == 1


@pytest.mark.parametrize("old_password", [PASSWORD, "a guess"])
def test_a_slow_view_looks_for_its_receipt_before_its_work_and_once_after(db, key, old_password):
    client = Visitor(UserFactory()).client
    form = {"oldpassword": old_password, "password1": "a better one", "password2": "a better one"}
    with CaptureQueriesContext(connection) as queries:
        client.post("/accounts/password/change/", form, headers=headers(key))
    assert sum('FROM "characters_receipt"' in query["sql"] for query in queries) == 2

"""A long history is loaded before the lock, and is still right for whoever then asks for it."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import loading
from characters.loading import reading_long_histories_ahead
from characters.transfer import room
from tests.campaigns.purses.steps import pay
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok


@pytest.fixture(autouse=True)
def every_history_is_long(monkeypatch):
    monkeypatch.setattr(loading, "LONG_HISTORY", 0)


def test_a_mark_and_a_payment_read_no_history_under_the_lock(campaign):
    ada, bo = CharacterFactory.create_batch(2, campaign=campaign, xp=5)
    player = Visitor(ada.owner)
    for change in (
        lambda: player.post(ada, "play/mark/", kind="wound", amount=1, once=uuid4()),
        lambda: pay(ada, bo, 5, by=player, once=uuid4()),
    ):
        with CaptureQueriesContext(connection) as queries:
            ok(change())
        before, under = " ".join(each["sql"] for each in queries).split("SAVEPOINT", 1)
        assert "characters_entryrow" in before
        assert "characters_entryrow" not in under
    assert [mark.amount for mark in ada.marks.exclude(kind="opening")] == [1, 5]


def test_a_history_that_has_changed_meanwhile_is_read_again(db):
    ada = CharacterFactory(xp=10)
    player = Visitor(ada.owner)
    with reading_long_histories_ahead([ada.pk]):
        player.take(ada, "Cooking 1")
        assert player.level(ada, "Cooking") == 1


def test_only_staff_are_given_its_secrets(campaign, django_assert_num_queries):
    ada, spinner = (
        CharacterFactory(campaign=campaign, takes=["Amnesia"], xp=1),
        Visitor(campaign.spinner),
    )
    ok(spinner.hide(ada, "Enemy: Marshal Okoro"))
    player = Visitor(ada.owner)
    with reading_long_histories_ahead([ada.pk]):
        assert len(spinner.load(ada).hidden) == 1
        with django_assert_num_queries(1):
            assert player.load(ada).hidden == ()


def test_a_tap_measures_the_characters_file_before_the_lock(db, monkeypatch):
    monkeypatch.setattr(room, "FIRST_MEASURED", 0)
    monkeypatch.setattr(room, "MEASURED_EVERY", 1)
    ada = CharacterFactory(xp=10)
    player = Visitor(ada.owner)
    with CaptureQueriesContext(connection) as queries:
        player.take(ada, "Cooking 1", once=uuid4())
    before, under = " ".join(each["sql"] for each in queries).split("SAVEPOINT", 1)
    assert ("characters_markrow" in before, "characters_markrow" in under) == (True, False)

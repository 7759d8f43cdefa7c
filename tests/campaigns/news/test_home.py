from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.models import Dossier, Listing
from campaigns.models.news import News, Topic
from campaigns.news.telling import tell_player
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok, words


@pytest.fixture
def ada(campaign, player):
    return CharacterFactory(campaign=campaign, owner=player.user, name="Ada", xp=10)


def unread(visitor, campaign):
    page = visitor.get(campaign, "news/").context["page"]
    return [news.words for news in reversed(page) if not news.is_read]


def test_every_decision_is_told_in_its_own_words(campaign, spinner, player, ada):
    player.take(ada, "Contacts: Badger", "Contacts: A clerk")
    ok(spinner.decide(ada, "Contacts: Badger"))
    ok(spinner.decide(ada, "Contacts: A clerk", "decline", text="Not yet."))
    spinner.take(ada, "Dodge", at="adjust/skills/", reason="Earned")
    approved, comment, declined, granted = unread(player, campaign)
    assert approved == "Approved for Ada: Contacts (Badger)."
    assert comment == "The Yarn Spinners wrote to Ada about Contacts (A clerk): “Not yet.”"
    assert declined == "Declined for Ada: Contacts (A clerk)."
    assert granted.startswith("The Yarn Spinners have changed Ada: ")
    assert "Dodge" in granted

    # Neither the player's own change is news, nor what they have read on the character's page.
    player.take(ada, "Stealth")
    assert News.objects.count() == 4
    ok(player.post(ada, "mark-read/"))
    assert unread(player, campaign) == []


def test_reading_takes_a_tap_and_spares_what_came_since(campaign, spinner, player, ada):
    ok(spinner.post(ada, "comment/", text="Hello."))
    newest = player.get(campaign).context["summary"].newest
    tell_player(ada, Topic.PAYMENT, "Paid.")
    assert "2 new" in words(player.client.get("/characters/"))
    ok(player.post(campaign, "news/read/", up_to=newest.isoformat()))
    assert unread(player, campaign) == ["Paid."]
    assert not player.load(ada).character.has_news
    assert "Hello." in player.read(campaign, "news/")


def test_polling_tells_a_player_only_of_their_own_news(campaign, spinner, player):
    wen = CharacterFactory(campaign=campaign, owner=player.user, takes=["Amnesia"], finished=True)
    other = CharacterFactory(campaign=campaign)
    downtime = campaign.downtimes.create(closes_at=timezone.now() + timedelta(days=1))
    action = downtime.actions.create(character=wen)
    seen = player.get(campaign).context["revision"]
    ok(spinner.hide(wen, "Programmed"))
    action.result = "A draft"
    action.save()
    tell_player(other, Topic.PAYMENT, "Paid.")
    Visitor(other.owner).hand_in(other)
    assert player.poll(campaign, "", seen).status_code == 204
    tell_player(wen, Topic.PAYMENT, "Paid.")
    assert player.poll(campaign, "", seen).status_code == 200


def test_news_stays_behind_when_a_character_leaves(campaign, player, ada):
    tell_player(ada, Topic.PAYMENT, "Paid.")
    ok(player.post(ada, "campaign/leave/"))
    assert unread(player, campaign) == []


def test_each_side_is_told_what_to_do(campaign, spinner, player):
    assert "You have no character here yet" in player.read(campaign)
    CharacterFactory(campaign=campaign, owner=player.user, name="Ada", xp=28)
    player.hand_in(CharacterFactory(campaign=campaign, owner=player.user))
    campaign.games.create(day=campaign.ruleset.today() - timedelta(days=2), title="Dust")
    assert "Ada has 28 of 30 XP. Spend 1 before the next game" in player.read(campaign)
    tasks = spinner.get(campaign).context["tasks"]
    assert [task.action for task in tasks] == ["Go to the desk", "Award it", "Go to downtime"]
    assert all(spinner.client.get(task.link).status_code == 200 for task in tasks)
    seen = player.get(campaign).context["revision"]
    campaign.downtimes.create(closes_at=timezone.now() + timedelta(days=1))
    assert "Ada has 2 actions to spend" in words(player.poll(campaign, "", seen))


def test_the_home_stays_as_short_and_as_cheap_as_the_campaign_grows(campaign, player, ada):
    def grow_and_measure():
        for other in CharacterFactory.create_batch(9, campaign=campaign):
            Dossier.objects.create(campaign=campaign, character=other, listing=Listing.PLAYER)
            tell_player(ada, Topic.PAYMENT, "Paid.")
        with CaptureQueriesContext(connection) as queries:
            page = player.get(campaign)
        return len(queries), page.text.count("<li")

    assert grow_and_measure() == grow_and_measure()
    assert len(player.get(campaign, "cast/").context["cast"]) == 18

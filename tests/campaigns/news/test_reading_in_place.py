"""Opening the page that has the whole of a piece of news counts as reading it."""

import pytest

from campaigns.models.news import Topic
from campaigns.news.telling import tell_player
from tests.campaigns.downtime.playing import act, answer, open_downtime, release, send
from tests.factories import CharacterFactory
from tests.visitors import ok


def unread(character):
    news = character.ruleset.campaign.news.filter(character=character, is_read=False)
    return list(news.order_by("pk").values_list("words", flat=True))


def released(character, keeper, staff):
    downtime = open_downtime(character.ruleset.campaign)
    action = act(keeper, character, downtime)
    answer(staff, action, "North.")
    release(staff, downtime)
    return action


@pytest.fixture
def ada(campaign, player):
    return CharacterFactory(name="Ada", campaign=campaign, owner=player.user, finished=True)


def test_a_downtimes_page_reads_its_own_news_and_no_other(campaign, ada, player, spinner):
    bo = CharacterFactory(campaign=campaign, finished=True)
    first = released(ada, player, spinner)
    second = open_downtime(campaign)
    tell_player(ada, Topic.PAYMENT, "Paid.")
    assert "1 downtime result to read" in player.read(campaign)
    assert "North." in player.read(first.downtime)
    assert unread(ada) == [f"Downtime for Ada is open until {second.deadline_in_words}.", "Paid."]
    assert len(unread(bo)) == 2
    assert "1 downtime result to read" not in player.read(campaign)
    assert "1 downtime result to read" in player.read(campaign, "news/")


def test_a_correction_and_staffs_answer_are_read_there_too(ada, player, spinner):
    action = released(ada, player, spinner)
    version = spinner.get(action).context["correction_form"].version
    ok(send(spinner, action, "correct/", result="South.", based_on=version))
    ok(send(spinner, action, "reply/", text="My mistake."))
    assert player.load(ada).character.has_news
    player.read(action.downtime)
    assert (unread(ada), player.load(ada).character.has_news) == ([], False)


def test_another_decision_stays_new(ada, player, spinner):
    action = released(ada, player, spinner)
    ok(send(spinner, action, "reply/", text="My mistake."))
    tell_player(ada, Topic.DECISION, "Approved.")
    player.read(action.downtime)
    assert (unread(ada), player.load(ada).character.has_news) == (["Approved."], True)


def test_a_poll_or_staff_read_nothing_for_a_player(ada, player, spinner):
    downtime = released(ada, player, spinner).downtime
    before = unread(ada)
    assert "North." in player.poll(downtime, "", "stale").text
    spinner.read(downtime)
    spinner.read(downtime, character=ada.pk)
    assert unread(ada) == before


def test_an_unclaimed_characters_news_waits_for_its_player(campaign, spinner):
    bo = CharacterFactory(campaign=campaign, owner=None, name="Bo", finished=True)
    campaign.slips.create(character=bo, player_name="Lee")
    downtime = released(bo, spinner, spinner).downtime
    assert "North." in spinner.read(downtime, character=bo.pk)
    assert "Bo has 1 downtime result to read." in unread(bo)


def test_staff_read_their_own_characters_news_on_its_page_only(campaign, spinner):
    own = CharacterFactory(campaign=campaign, owner=spinner.user, finished=True)
    downtime = open_downtime(campaign)
    spinner.read(downtime)
    assert unread(own)
    spinner.read(downtime, character=own.pk)
    assert not unread(own)


def test_a_rumours_page_reads_it_for_that_player(campaign, ada, player, spinner):
    bo = CharacterFactory(campaign=campaign, finished=True)
    rumour = campaign.rumours.create(text="The docks are shut.")
    for each in (ada, bo):
        campaign.news.create(character=each, topic=Topic.RUMOUR, rumour=rumour)
    spinner.read(campaign, f"rumours/{rumour.pk}/")
    assert unread(ada)
    player.read(campaign, f"rumours/{rumour.pk}/")
    assert (len(unread(ada)), len(unread(bo))) == (0, 1)

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models.news import News, Topic
from tests.characters.paper.reading import pages, text


@pytest.fixture
def result(campaign):
    downtime = campaign.downtimes.create(title="May", closes_at=timezone.now())

    def result(character, words, *, days_ago=0, released=True):
        at = timezone.now() - timedelta(days=days_ago) if released else None
        downtime.actions.create(
            character=character,
            means_name="Personal action",
            text="I ask around",
            result=words,
            released_at=at,
            given=["3 XP"],
        )

    return result


@pytest.fixture
def rumour(campaign):
    def rumour(character, words, *, days_ago=0, **more):
        at = timezone.now() - timedelta(days=days_ago)
        sent = campaign.rumours.create(text=words, sent_at=at, **more)
        News.objects.create(campaign=campaign, topic=Topic.RUMOUR, rumour=sent, character=character)

    return rumour


def test_news_is_behind_its_own_sheet_and_on_the_back_of_nobody_elses(
    played_by, result, rumour, make, spinner
):
    ada, bo, cy = played_by("a", "Ada"), played_by("b", "Bodhi"), played_by("c", "Cyrus")
    result(ada, 'You reach **Whitefall**. #panic("x")')
    rumour(bo, "The Kestrel is late.\n\n" * 70)
    leaves = pages(spinner.get(make(ada, bo, cy, with_news="on"), "pack.pdf"))[2:]
    owners = [[name for name in ("Ada", "Bodhi", "Cyrus") if name in page] for page in leaves]
    assert owners == [["Ada"]] * 2 + [["Bodhi"]] * 3 + [[]] + [["Cyrus"]]
    assert 'I ask around You reach Whitefall. #panic("x") 3 XP' in leaves[1]
    assert ["Kestrel" in page for page in leaves].count(True) == 2


def test_news_shares_the_back_of_a_sheet_that_has_run_on(played_by, rumour, make, spinner):
    ada = played_by("a", "Ada", background="Long ago.\n" * 40)
    rumour(ada, "The Kestrel is late.")
    _, _, back = pages(spinner.get(make(ada, with_news="on"), "pack.pdf", sides=1))
    assert ("Long ago" in back, "Kestrel" in back, back[-5:]) == (True, True, "2 / 2")


def test_only_what_the_player_has_been_told_since_the_last_game_is_printed(
    campaign, played_by, result, rumour, make, spinner
):
    ada = played_by("a", "Ada")
    for days, cancelled in ((40, False), (20, False), (10, True), (0, False)):
        campaign.games.create(day=timezone.localdate() - timedelta(days=days), cancelled=cancelled)
    for tell in (result, rumour):
        tell(ada, "Fresh", days_ago=15)
        tell(ada, "Stale", days_ago=25)
    result(ada, "Drafted", released=False)
    rumour(ada, "Withdrawn", taken_back=True)
    words = text(spinner.get(make(ada, with_news="on"), "pack.pdf"))
    assert [words.count(each) for each in ("Fresh", "Stale", "Drafted", "Withdrawn")] == [
        2,
        0,
        0,
        0,
    ]
    assert "Fresh" not in text(spinner.get(make(ada), "pack.pdf"))


def test_news_is_printed_when_the_sheet_has_not_changed(played_by, rumour, make, spinner):
    ada, bo = played_by("a", "Ada"), played_by("b", "Bo")
    make(ada, bo)
    rumour(ada, "The Kestrel is late.")
    pack = make(ada, bo, with_news="on", only_changed="on")
    _, page = pages(spinner.get(pack, "pack.pdf", sides=1))
    assert ("Kestrel" in page, "has not changed" in page, "Might" in page) == (True, True, False)

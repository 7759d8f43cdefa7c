"""All that someone can fetch is the same before and after things happen that are kept from them.

Whole answers are compared, so a count, a badge, a revision or a hint at spelling is caught too.
"""

import re
from datetime import timedelta
from difflib import unified_diff
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from campaigns.models import Role
from campaigns.models.news import News
from campaigns.models.rsvp import CalendarFeed
from campaigns.news.mailing import GATHERED_FOR, mail_due_news
from campaigns.summaries.refreshing import refresh_all_summaries
from tests.campaigns.downtime import playing
from tests.campaigns.review.test_secrets import NOISE
from tests.campaigns.rumours.test_rumours import send
from tests.characters.paper import reading
from tests.crawling import crawl
from tests.factories import CharacterFactory
from tests.hitchpost.accounts.data.test_account_data import download
from tests.jobs import run_jobs
from tests.visitors import Visitor, ok

pytestmark = pytest.mark.slow

# Each word is in something that is kept from the reader. Each slip is one letter away.
SECRET_WORDS = ("Lantern", "Whitefall", "Kestrel", "Okoro", "Sabotage", "Spyglass")
QUERIES = (*SECRET_WORDS, "Lantren", "Whitefal", "Kestral", "Okor", "Wen", "dock")


class Table:
    """The reader plays Wen. Ada is another player's."""

    def __init__(self, campaign, role):
        self.campaign, self.staff = campaign, Visitor(campaign.spinner)
        self.wen = CharacterFactory(campaign=campaign, name="Wen", takes=["Amnesia"], xp=5)
        self.ada = CharacterFactory(campaign=campaign, name="Ada", xp=5)
        self.reader = Visitor(self.wen.owner)
        User.objects.filter(pk=self.wen.owner_id).update(email="wen@example.org")
        campaign.members.filter(user=self.wen.owner).update(role=role)
        self.member = campaign.members.get(user=self.wen.owner)
        self.feed = CalendarFeed.objects.create(member=self.member)
        self.game = campaign.games.create(day=campaign.ruleset.today() + timedelta(days=9))
        self.downtime = playing.open_downtime(campaign)
        self.action = playing.act(self.reader, self.wen, self.downtime, text="I watch the dock.")
        self.rumour = send(self.staff, campaign, text="The dock is shut.")

    def plot_against_the_reader(self):
        staff, campaign, wen, ada = self.staff, self.campaign, self.wen, self.ada
        ok(staff.hide(wen, "Enemy: Okoro"))
        ok(staff.post(wen, "staff/notes/", text="Okoro waits at the dock"))
        links = {"characters": [wen.pk, ada.pk], "games": self.game.pk}
        ok(staff.post(campaign, "notes/new/", title="Lantern", text="Wen and the dock", **links))
        draft = "Whitefall owns the dock."
        playing.answer(staff, self.action, draft, money=50, xp=2, item="Spyglass")

    def let_others_play(self):
        """Staff may know of these."""
        staff, campaign, ada = self.staff, self.campaign, self.ada
        action = playing.act(
            Visitor(ada.owner), ada, self.downtime, text="Sabotage Wen by night, at the dock"
        )
        playing.answer(staff, action, "Whitefall lends a crowbar.")
        send(
            staff,
            campaign,
            text="The Kestrel is moored in dock",
            audience="chosen",
            characters=ada.pk,
        )
        ok(staff.post(campaign, "notes/new/", title="Lantern, at the dock", games=self.game.pk))

    def all_that_the_reader_gets(self):
        refresh_all_summaries()
        home, sheet = self.campaign.get_absolute_url(), self.wen.get_absolute_url()
        starts = [home, sheet, self.feed.get_absolute_url(), self.rumour.get_absolute_url()]
        starts += [f"{sheet}sheet.pdf?secrets=1", self.downtime.url_for_player(self.wen.pk)]
        starts += [f"{home}search/?q={query}" for query in QUERIES]
        if self.member.is_staff:
            starts += [f"{self.ada.get_absolute_url()}staff/", self.game.get_absolute_url()]
        client, got = self.reader.client, {}
        client.get(home)  # This shows any message that is left from an earlier change.
        for url, response in crawl(client, *starts, always_follow="/exports/", seen=set()):
            got[url] = as_text(response)
        data = download(self.reader)
        return got | {name: data.read(name).decode() for name in data.namelist()}

    def printed_pack(self):
        """The reader prints it if they may, and then gets the page for staff too."""
        printer = self.reader if self.member.is_staff else self.staff
        asked = {"size": "a4", "spares": 0, "with_news": "on", "characters": self.wen.pk}
        ok(printer.post(self.campaign, "print/start/", game=self.game.pk, **asked))
        run_jobs()
        pack = self.campaign.packs.latest("made_at")
        files = ("pack.pdf", "crib.pdf") if self.member.is_staff else ("pack.pdf",)
        return " ".join(as_text(ok(printer.get(pack, file))) for file in files)


def as_text(response):
    kind, content = response["Content-Type"], response.getvalue()
    if "zip" in kind:
        archive = ZipFile(BytesIO(content))
        return "\n".join(archive.read(name).decode() for name in archive.namelist())
    if "pdf" in kind:
        return reading.text(content)
    return re.sub(r"DTSTAMP:\w+", "", NOISE.sub("", content.decode(errors="replace")))


def differences(before, after):
    return [
        f"{url}: {line.strip()[:300]}"
        for url in {*before, *after}
        for line in unified_diff(*(got.get(url, "").splitlines() for got in (before, after)), n=0)
        if not line.startswith(("+++", "---", "@@"))
    ]


@pytest.mark.parametrize("role", [Role.PLAYER, Role.DOOR, Role.STAFF])
def test_nothing_that_is_kept_from_a_reader_changes_what_they_get(
    campaign, role, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.MAIL_ENABLED = True
    table = Table(campaign, role)
    News.objects.update(awaits_mail=False)
    before = table.all_that_the_reader_gets()
    assert "I watch the" in before[f"{campaign.get_absolute_url()}search/?q=dock"]

    with django_capture_on_commit_callbacks(execute=True):
        table.plot_against_the_reader()
        if role != Role.STAFF:
            table.let_others_play()
        News.objects.filter(awaits_mail=True).update(made_at=timezone.now() - GATHERED_FOR)
        mail_due_news()
    assert [mail.body for mail in mailoutbox if "wen@example.org" in mail.to] == []
    found = differences(before, table.all_that_the_reader_gets())
    assert not found, "\n".join(found)

    paper = table.printed_pack()
    assert "The dock is shut" in paper
    assert [word for word in SECRET_WORDS if word in paper] == []

    # The other staff do find it all, so the reader's searches were not empty by accident.
    for word in SECRET_WORDS[:2]:
        assert "<mark>" in table.staff.get(campaign, "search/", q=word).text


def test_a_release_tells_a_player_of_their_own_result_and_of_nobody_elses(campaign):
    table = Table(campaign, Role.PLAYER)
    table.plot_against_the_reader()
    table.let_others_play()
    playing.pass_the_deadline(table.downtime)
    playing.release(table.staff, table.downtime)
    got = table.all_that_the_reader_gets()
    # A search repeats its own query, so there the rest of the sentence is looked for.
    everything = table.printed_pack() + " ".join(got.values())
    assert "owns the dock" in everything
    assert [
        words for words in ("lends a crowbar", "Wen by night", "is moored") if words in everything
    ] == []

"""Hostile text goes into every field, and must come out as the same text everywhere."""

import csv
import json
import re
from contextlib import suppress
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.db.models import F
from django.test import Client
from icalendar import Calendar

from campaigns.models.news import News
from campaigns.news.mailing import GATHERED_FOR, mail_due_news
from hitchpost.cli import main
from rulesapp.registry import PACKAGES
from tests.characters.paper import reading
from tests.crawling import ParsedPage, crawl, strings_in
from tests.hostile_text import (
    CONTROL_CHARACTERS,
    HOMEBREW_URL_PART,
    MARKUP,
    TEXT_PREFIX,
    HostileTextCampaign,
)

PLANTED = re.compile(rf"{TEXT_PREFIX}([a-z]+)(.{{0,{len(MARKUP)}}})")
FORMULA = re.compile(r"(^|;)\s*[-=+@]\D")


class Findings:
    def __init__(self):
        self.labels, self.faults = {}, set()

    def read(self, medium, where, texts):
        for text in texts:
            if set(text) & set(CONTROL_CHARACTERS):
                self.faults.add(f"{where}: a control character")
            # Lines are wrapped on paper and in a terminal.
            for label, after in PLANTED.findall("".join(text.split())):
                self.labels.setdefault(medium, set()).add(label)
                if after != MARKUP:
                    self.faults.add(f"{where}: {label} came out as {after}")

    def read_page(self, where, html):
        page = ParsedPage(html)
        if "zz" in page.names:
            self.faults.add(f"{where}: an element")
        if "{{ " in html:
            self.faults.add(f"{where}: a template's own markup")
        self.read("page", where, page.texts)

    def read_response(self, response):
        where, kind = response.request["PATH_INFO"], response.get("Content-Type", "")
        for name, value in response.items():
            if not (value.isascii() and value.isprintable()) or "<zz" in value:
                self.faults.add(f"{where}: the {name} header")
        content = response.getvalue()
        if "html" in kind:
            self.read_page(where, content.decode())
        elif "pdf" in kind:
            self.read("PDF", where, [reading.text(content)])
        elif "csv" in kind:
            cells = [c for row in csv.reader(StringIO(content.decode("utf-8-sig"))) for c in row]
            self.faults |= {f"{where}: the formula {c}" for c in cells if FORMULA.search(c)}
            self.read("CSV", where, cells)
        elif "zip" in kind:
            archive = ZipFile(BytesIO(content))
            for name in archive.namelist():
                assert re.fullmatch(r"([\w-]+/)*[\w-]+\.json", name)
                self.read("zip", where, strings_in(json.loads(archive.read(name))))
        elif "calendar" in kind:
            parts = Calendar.from_ical(content).walk()
            texts = [value for part in parts for value in part.values() if isinstance(value, str)]
            self.read("calendar", where, texts)
        elif content:
            self.read("JSON", where, strings_in(json.loads(content)))


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # put back after main() sets it
    monkeypatch.setattr("hitchpost.hosting.install.prepare_install", lambda: None)

    def command(*args, file):
        (path := tmp_path / "file").write_bytes(file)
        capsys.readouterr()  # what was logged before is not the command's
        with suppress(SystemExit):  # `sheet` exits so when a character breaks a rule.
            main([*args, str(path)])
        return capsys.readouterr()

    return command


@pytest.mark.parametrize("game", PACKAGES)
def test_text_stays_text(
    game, db, settings, mailoutbox, caplog, command, django_capture_on_commit_callbacks
):
    settings.MAIL_ENABLED = True
    with django_capture_on_commit_callbacks(execute=True):
        world = HostileTextCampaign(game)
    found, screens = Findings(), set()
    for visitor in (world.staff, world.owner):
        list(
            crawl(
                visitor.client,
                *world.crawl_start_urls(visitor),
                always_follow=HOMEBREW_URL_PART,
                seen=screens,
            )
        )
    for response in (*world.responses, Client().get(world.invitation)):
        found.read_response(response)

    News.objects.update(is_read=False, made_at=F("made_at") - GATHERED_FOR)
    mail_due_news()
    for mail in mailoutbox:
        assert mail.message()["Subject"]  # Django refuses to write one with a line break
        found.read("email", mail.subject, [mail.subject, mail.body])

    # The log quotes a name as Python does, to keep it on its line.
    lines = [record.getMessage() for record in caplog.records]
    assert all(line.isprintable() for line in lines)
    found.read("log", "the log", [re.sub(r"\\(['\\])", r"\1", line) for line in lines])

    found.read("command", "sheet", command("sheet", file=world.exported))
    as_json = command("sheet", "--json", file=world.exported).out
    found.read("command", "sheet --json", strings_in(json.loads(as_json)))
    roster = world.staff.get(world.campaign, "exports/roster.csv").getvalue()
    for file in (world.sign_in_list, roster):
        found.read("command", "award", command("award", world.campaign.slug, file=file))

    assert not found.faults, "\n".join(sorted(found.faults))
    assert world.planted - found.labels["page"] == set()
    for medium, labels in {
        "PDF": {"character", "member", "campaign", "background", "language", "exception"},
        "CSV": {"character", "member", "award", "reversal"},
        "JSON": {"character", "notes", "award", "summary"},
        "zip": {"character"},
        "email": {"character", "campaign", "rumour"},
        "log": {"account"},
        "command": {"character", "background", "row"},
    }.items():
        assert labels - found.labels.get(medium, set()) == set(), medium

"""Two servers on one PostgreSQL. One is killed in the middle of a game night and of a pack."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from io import BytesIO
from pathlib import Path
from random import Random
from shutil import copytree
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import urlencode
from uuid import UUID

import psutil
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse
from django_tasks_db.models import DBTaskResult
from pypdf import PdfReader
from pypdf.generic import Destination

from benchmarks.casts.seeding import Table, seed
from benchmarks.clients.browsing import FORM, HEADERS, HTMX, Browser, new_key
from benchmarks.clients.serving import running_server
from benchmarks.report import Row
from campaigns.models.nights import CheckIn
from campaigns.models.pack import Pack
from campaigns.summaries.refreshing import refresh_all_summaries
from characters.models import EntryRow, State

CHARACTERS = 300
PURCHASES_EACH = 4
CHANGES_A_SECOND = 20
PACK_STARTS_AFTER_SECONDS = 5
MOST_SECONDS = 300
PHONES_AT_ONCE = 40


class Server(NamedTuple):
    port: int
    # The main process is first, and the background worker last.
    processes: list[psutil.Process]


@dataclass
class Change:
    url: str
    form: dict[str, str]
    headers: dict[str, str]
    is_acknowledged: bool = False
    was_sent_again: bool = False

    def send(self, servers: list[Server]) -> None:
        """With no answer it goes to the next server under the same key, as a phone's would."""
        for server in servers:
            try:
                status, _ = _request(server, self.url, self.headers, self.form)
            except (OSError, HTTPException):
                self.was_sent_again = True
            else:
                self.is_acknowledged = status == HTTPStatus.OK
                return


def run() -> Iterator[Row]:
    if connection.vendor != "postgresql":
        yield Row("failover", "needs PostgreSQL")
        return
    [table] = seed(CHARACTERS)
    refresh_all_summaries()
    changes, before = _plan_the_night(table), set(EntryRow.objects.values_list("pk", flat=True))
    staff, random = _headers_of(table.staff), Random(0)
    with ExitStack() as stack:
        servers = [_start_server(stack) for _ in range(2)]
        pool, started = stack.enter_context(ThreadPoolExecutor(PHONES_AT_ONCE)), perf_counter()
        sendings = [
            pool.submit(_send_at, started + n / CHANGES_A_SECOND, each, random.sample(servers, 2))
            for n, each in enumerate(changes)
        ]
        sleep(PACK_STARTS_AFTER_SECONDS)
        start_pack = reverse("campaigns:start_pack", args=[table.campaign.slug])
        _request(servers[0], start_pack, staff, {"who": "in-play", "size": "letter", "spares": "0"})
        pack = Pack.objects.get()
        survivor = _kill_the_one_that_prints(servers, pack)
        killed = perf_counter()
        while Pack.objects.filter(binding=None).exists() and perf_counter() < killed + MOST_SECONDS:
            sleep(0.5)
        seconds = perf_counter() - killed
        status, pdf = _request(survivor, f"{pack.get_absolute_url()}pack.pdf", staff)
        for each in sendings:
            each.result()
    yield _count_changes(changes, EntryRow.objects.exclude(pk__in=before).values_list("character"))
    sheets = _count_sheets(pdf, table) if status == HTTPStatus.OK else 0
    redone = sum(len(ids) > 1 for ids in DBTaskResult.objects.values_list("worker_ids", flat=True))
    yield Row(
        "failover: the pack",
        f"{sheets} of {pack.lines.count()} sheets, {seconds:.0f} s after the kill; "
        f"{redone} step taken over",
        "it finishes",
        met=sheets == pack.lines.count() > 0,
    )


def _plan_the_night(table: Table) -> list[Change]:
    """Each player in play is checked in, and buys a few skills."""
    campaign, door, random = table.campaign, _headers_of(table.staff), Random(0)
    game = campaign.games.create(day=campaign.ruleset.today())
    check_in = reverse("campaigns:game_check_in", args=[campaign.slug, game.pk])
    changes = []
    for character in (each for each in table.characters if each.state == State.APPROVED):
        url, player = f"{character.get_absolute_url()}build/skills/", _headers_of(character.owner)
        purchases = random.sample(Browser(character.owner).open(url).purchases, PURCHASES_EACH)
        changes += [Change(url, each, player | HTMX | new_key()) for each in purchases]
        arrival = {"character": str(character.pk), "present": "on"}
        changes.append(Change(check_in, arrival, door | HTMX | new_key()))
    random.shuffle(changes)
    return changes


def _start_server(stack: ExitStack) -> Server:
    """Each has a data folder of its own, as on two machines."""
    folder = Path(stack.enter_context(TemporaryDirectory()))
    copytree(str(settings.STATIC_ROOT), folder / "static")
    variables = {
        "HITCHPOST_DATA_DIR": str(folder),
        "HITCHPOST_SECRET_KEY": str(settings.SECRET_KEY),
    }
    with patch.dict(os.environ, variables):
        port, pid = stack.enter_context(running_server())
    main = psutil.Process(pid)
    return Server(port, [main, *sorted(main.children(), key=lambda c: (c.create_time(), c.pid))])


def _kill_the_one_that_prints(servers: list[Server], pack: Pack) -> Server:
    """Wait until part of the pack is done, and return the server that is left."""
    deadline = perf_counter() + MOST_SECONDS
    while not pack.lines.filter(is_typeset=True).exists():
        assert perf_counter() < deadline, "the pack did not begin"
        sleep(0.05)
    sleep(0.3)  # The next step begins.
    survivor, victim = sorted(servers, key=lambda each: each.processes[-1].cpu_percent(0.1))
    for process in victim.processes:
        process.kill()
    return survivor


def _count_changes(changes: list[Change], bought: Iterable[tuple[UUID]]) -> Row:
    acknowledged = [each for each in changes if each.is_acknowledged]
    expected = Counter(each.form.get("character", each.url) for each in acknowledged)
    stored = Counter(
        reverse("characters:builder", args=[pk, "build", "skills"]) for (pk,) in bought
    )
    stored.update(map(str, CheckIn.objects.values_list("character", flat=True)))
    lost, doubled = (expected - stored).total(), (stored - expected).total()
    return Row(
        f"failover: {len(changes)} purchases and check-ins",
        f"{len(acknowledged)} acknowledged, {sum(each.was_sent_again for each in changes)} of them "
        f"sent again; {lost} lost, {doubled} doubled",
        "all acknowledged, none lost",
        met=len(acknowledged) == len(changes) and not (lost or doubled),
    )


def _count_sheets(pdf: bytes, table: Table) -> int:
    """Each sheet has a bookmark, which ends in its character's name."""
    names = {character.name for character in table.characters}
    marks = (each for each in PdfReader(BytesIO(pdf)).outline if isinstance(each, Destination))
    return sum(str(mark.title).rpartition(": ")[2] in names for mark in marks)


def _send_at(moment: float, change: Change, servers: list[Server]) -> None:
    sleep(max(0, moment - perf_counter()))
    change.send(servers)


def _headers_of(user: User | None) -> dict[str, str]:
    cookies = "; ".join(
        f"{name}={each.value}" for name, each in Browser(user).client.cookies.items()
    )
    return {"X-CSRFToken": HEADERS["X-CSRFToken"], "Cookie": cookies, "Content-Type": FORM}


def _request(
    server: Server, url: str, headers: dict[str, str], form: dict[str, str] | None = None
) -> tuple[int, bytes]:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
        line.request("POST" if form else "GET", url, urlencode(form) if form else None, headers)
        response = line.getresponse()
        return response.status, response.read()

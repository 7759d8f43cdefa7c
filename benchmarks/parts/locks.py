"""How long staff's work on 1,000 characters of 100 entries takes, and holds the write lock.

Each is sent as a page sends it, and its job is then run here as the worker would run it.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import reverse

from benchmarks.casts.seeding import Table, seed
from benchmarks.casts.veterans import seed_veterans
from benchmarks.clients.browsing import Browser, new_key, text_of
from benchmarks.parts.moving_in import fields_of, veterans, workbook_of
from benchmarks.report import Row
from campaigns.models.nights import CheckIn
from characters.jobs.running import QUEUE
from hitchpost.background.worker import run_next_task
from hitchpost.backup.saving import back_up
from hitchpost.hosting.presence import running_as_worker

CHARACTERS = 1_000
MOST_SECONDS_LOCKED = 1


def run() -> Iterator[Row]:
    table = seed_veterans(CHARACTERS, summaries=False)
    with running_as_worker():
        for label, work in steps(table):
            yield measured(label, work)


def steps(table: Table) -> Iterator[tuple[str, Callable[[], object]]]:
    staff, campaign = Browser(table.staff), table.campaign
    home, today = campaign.get_absolute_url(), campaign.ruleset.today()
    ids = [str(character.pk) for character in table.characters]

    award = {"characters": ids, "amount": 1, "dated": today, "reason": "Cleaning up"}
    yield "an award by hand", lambda: _save(staff, f"{home}xp/", award)
    reverse_url = f"{home}xp/{campaign.awards.get().pk}/reverse/"
    yield "reversing it", lambda: _save(staff, reverse_url, {"reason": "A slip"})

    game = campaign.games.create(day=today)
    CheckIn.objects.bulk_create(CheckIn(game=game, character=each) for each in table.characters)
    game_url = game.get_absolute_url()
    bonuses = {"attendance": 3} | {f"bonus-{pk}": "" for pk in ids}
    yield "a game's award", lambda: _save(staff, f"{game_url}xp/", bonuses)
    game.attendance_awards.all().delete()
    names = "\n".join(["Character", *(character.name for character in table.characters)])
    yield "a sign-in list", lambda: _save(staff, f"{game_url}upload/", {"pasted": names})

    cheaper = {"skill_xp": "1, 1, 1, 1, 1", "subdual_per_vigor": "3"}
    rules = staff.open(f"{home}house-rules/").fields | cheaper | {"why": "Too dear"}
    yield "a change of rules", lambda: _save(staff, f"{home}house-rules/", rules)
    yield "refunds", lambda: _refund_everyone(staff, home)

    yield "the XP history as CSV", lambda: _send(staff, f"{home}exports/xp.csv", {})
    yield "the roster as CSV", lambda: _send(staff, f"{home}exports/roster.csv", {})
    yield "the daily backup", _back_up
    campaign.members.exclude(user=table.staff).delete()
    campaign.characters.update(owner=None)
    yield "“Your data” of their last owner", lambda: _send(staff, reverse("account_download"), {})
    yield from import_steps()


def import_steps() -> Iterator[tuple[str, Callable[[], object]]]:
    [table], cast = seed(1), veterans(CHARACTERS)
    staff, url = Browser(table.staff), f"{table.campaign.get_absolute_url()}import/"
    labels = list(dict.fromkeys(label for each in cast for label in each))
    book = workbook_of({"Cast": [labels, *([c.get(label) for label in labels] for c in cast)]})
    yield "an import", lambda: _save(staff, url, {"file": SimpleUploadedFile("cast", book)})
    assert table.campaign.characters.count() == CHARACTERS + 1
    made = table.campaign.imports.get()
    take_back = reverse("campaigns:import_take_back", args=[table.campaign.slug, made.pk])
    yield "taking it back", lambda: _save(staff, take_back, {})
    assert table.campaign.characters.count() == 1


def measured(label: str, work: Callable[[], object]) -> Row:
    started = perf_counter()
    with _timing_writes() as locked:
        work()
    seconds, longest = perf_counter() - started, max(locked, default=0)
    return Row(
        f"{CHARACTERS:,} characters: {label}, with every step",
        f"{seconds:.1f} s, locked for {longest:.2f} s at most",
        f"locked for under {MOST_SECONDS_LOCKED} s",
        met=longest < MOST_SECONDS_LOCKED,
    )


@contextmanager
def _timing_writes() -> Iterator[list[float]]:
    """Time each transaction from its first statement to its commit, and each lone write."""
    times: list[float] = []
    began: list[float] = []

    def committed() -> None:
        times.append(perf_counter() - began.pop())

    def time_it(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        now = perf_counter()
        if connection.in_atomic_block and not began:
            began.append(now)
            transaction.on_commit(committed)
        result = execute(sql, *arguments)
        if not connection.in_atomic_block and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            times.append(perf_counter() - now)
        return result

    with connection.execute_wrapper(time_it):
        yield times
    assert not began, "a transaction was rolled back, and later ones were not timed"


def _send(staff: Browser, url: str, form: dict[str, Any]) -> Any:
    """Return the reply, by way of a job if the server makes one."""
    response = staff.client.post(url, form, headers=new_key())
    if "HX-Job" in response:
        while run_next_task(QUEUE):
            pass
        response = staff.client.get(f"{response['HX-Redirect']}result/", headers=new_key())
    assert response.status_code in (200, 422), response.status_code
    return response


def _save(staff: Browser, url: str, form: dict[str, Any]) -> None:
    """Agree to each preview and warning on the way."""
    sent = form
    for _ in range(4):
        if "HX-Redirect" in (response := _send(staff, url, sent)):
            return
        sent = {name: value for name, value in form.items() if name not in ("file", "pasted")}
        sent |= fields_of(response)
        sent.pop("other_pages", None)
    raise AssertionError(text_of(response)[-3000:])


def _refund_everyone(staff: Browser, home: str) -> None:
    page = text_of(_send(staff, f"{home}refunds/", {}))
    tickets = re.findall(r'name="refunds" value="([^"]+)"', page)
    assert len(tickets) == CHARACTERS
    response = _send(staff, f"{home}refunds/pay/", {"refunds": tickets})
    if remedy := re.search(r'data-remedy="([^"]+)"', text_of(response)):
        agreed = {"refunds": tickets} | json.loads(unescape(remedy[1]))
        response = _send(staff, f"{home}refunds/pay/", agreed)
    assert "HX-Redirect" in response


def _back_up() -> None:
    with TemporaryDirectory() as folder:
        back_up(Path(folder) / "backup.zip")

"""300 open sheets and 20 taps a second for a minute, against a real `hitchpost serve`."""

import gzip
import os
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from selectors import EVENT_READ, DefaultSelector
from statistics import quantiles
from time import perf_counter, sleep
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Sum

from benchmarks.browsing import FORM, HEADERS, HTMX, Browser, Page, new_key
from benchmarks.report import Row
from benchmarks.seeding import seed_2000
from benchmarks.serving import running_server
from characters.models import Character, State
from hitchpost.backup.automatic import back_up_if_due

SHEETS = 300
TAPS_A_SECOND = 20
SECONDS = 60
WORKERS = 2  # as in deploy/ and compose.yaml
POLL_SECONDS = 2  # as in static/sending/live.js
MOST_MILLISECONDS = 100
MOST_MEGABYTES = 200
SEEN = re.compile(r'id="seen"[^>]* value="([^"]+)"')

# A request, and the moments at which to send it.
Plan = tuple[Callable[[], str], list[float]]


class Timed(NamedTuple):
    kind: str
    seconds: float


class Tab:
    """A page that is open in a browser, on a connection of its own."""

    def __init__(self, port: int, cookies: str, url: str) -> None:
        self.url, self.seen = url, ""
        self.headers = HEADERS | {"Cookie": cookies, "Content-Type": FORM}
        self.connection = HTTPConnection("127.0.0.1", port, timeout=20)
        self.html = self._send("GET", url)

    def poll(self) -> str:
        changed = self._send("GET", f"{self.url}?seen={self.seen}")
        return "polls that bring a new sheet" if changed else "polls that find no change"

    def tap(self, purchases: list[dict[str, str]]) -> str:
        self._send("POST", self.url, urlencode(purchases.pop() | {"seen": self.seen}))
        return "taps"

    def _was_dropped(self) -> bool:
        """The server closes an idle connection, and a browser then opens another."""
        with DefaultSelector() as selector:
            selector.register(self.connection.sock, EVENT_READ)
            return bool(selector.select(0))

    def _send(self, method: str, url: str, body: str | None = None) -> str:
        if self.connection.sock and self._was_dropped():
            self.connection.close()
        headers = self.headers | (HTMX if self.seen else {}) | (new_key() if body else {})
        self.connection.request(method, url, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status == 204:
            return ""
        html = (
            gzip.decompress(content) if response.headers["Content-Encoding"] else content
        ).decode()
        if response.status != 200 or not (seen := SEEN.search(html)):
            raise HTTPException(f"{response.status} for {method} {url}")
        self.seen = seen[1]
        return html


def run() -> Iterator[Row]:
    if sys.platform != "linux":
        yield Row("load", "not measured: it reads /proc, which only Linux has")
        return
    everyone = (character for table in seed_2000() for character in table.characters)
    playing = [each for each in everyone if each.state in (State.APPROVED, State.DRAFT)][:SHEETS]
    back_up_if_due()  # or the server would make the day's backup in mid-measurement
    with running_server("--workers", str(WORKERS)) as (port, pid):
        plans, processes = _plans(port, playing), (pid, *_children(pid))
        cpu_before = sum(map(_cpu_seconds, processes))
        timed = _follow(plans)
        cpu = sum(map(_cpu_seconds, processes)) - cpu_before
        megabytes = list(map(_peak_megabytes, processes))

    errors = sum(each.kind == "errors" for each in timed)
    saved = Character.objects.aggregate(sum=Sum("revision"))["sum"]
    yield Row(
        f"load: {SHEETS} open sheets and {TAPS_A_SECOND} taps a second",
        f"{errors} errors, {saved:,} purchases saved",
        "no error, every tap saved",
        met=not errors and saved == TAPS_A_SECOND * SECONDS,
    )
    for kind in sorted({each.kind for each in timed} - {"errors"}):
        times = [each.seconds * 1000 for each in timed if each.kind == kind]
        cuts = quantiles(times, n=100)
        yield Row(
            f"load: {kind}",
            f"median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms",
            f"p95 under {MOST_MILLISECONDS} ms",
            met=cuts[94] < MOST_MILLISECONDS,
        )
    yield Row("load: the server's CPU", f"{cpu / SECONDS:.0%} of one core")
    yield Row(
        "load: memory of the largest process",
        f"{max(megabytes):.0f} MB",
        f"under {MOST_MEGABYTES} MB",
        met=max(megabytes) < MOST_MEGABYTES,
    )


def _plans(port: int, characters: list[Character]) -> list[Plan]:
    """Everyone has their sheet open, and buys skills in another tab. The moments are random."""
    random = Random(0)
    plans: list[Plan] = []
    for character in characters:
        jar = Browser(character.owner).client.cookies
        cookies = "; ".join(f"{name}={each.value}" for name, each in jar.items())
        sheet = Tab(port, cookies, character.get_absolute_url())
        builder = Tab(port, cookies, f"{sheet.url}build/skills/")
        first = random.uniform(0, POLL_SECONDS)
        plans.append((sheet.poll, [first + at for at in range(0, SECONDS, POLL_SECONDS)]))
        count = TAPS_A_SECOND * SECONDS // len(characters)
        moments = sorted(random.uniform(0, SECONDS) for _ in range(count))
        plans.append(
            (partial(builder.tap, random.sample(Page(builder.html).purchases, count)), moments)
        )
    return plans


def _follow(plans: list[Plan]) -> list[Timed]:
    with ThreadPoolExecutor(len(plans)) as pool:
        start = perf_counter() + 1
        kept = [pool.submit(_keep_to, send, [start + at for at in plan]) for send, plan in plans]
    return [timed for each in kept for timed in each.result()]


def _keep_to(send: Callable[[], str], moments: list[float]) -> list[Timed]:
    """Timed from when each was due, so that a slow server cannot hide by delaying the next."""
    timed = []
    for due in moments:
        sleep(max(0, due - perf_counter()))
        try:
            kind = send()
        except (OSError, HTTPException) as error:
            print(repr(error), file=sys.stderr)
            kind = "errors"
        timed.append(Timed(kind, perf_counter() - due))
    return timed


def _children(pid: int) -> list[int]:
    return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

"""A game pack of 1,000 through a real `hitchpost serve`, and a sheet in many scripts."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from random import Random
from time import perf_counter

import psutil
from django.urls import reverse
from pypdf import PdfReader

from benchmarks.casts.seeding import Table, seed
from benchmarks.clients.remote import RemoteBrowser
from benchmarks.clients.serving import running_server
from benchmarks.report import Row
from campaigns.models.news import News, Topic
from campaigns.summaries.refreshing import refresh_all_summaries
from characters import limits
from characters.models import Character
from hitchpost.backup.automatic import back_up_if_due

SHEETS = 1_000
MOST_SECONDS = 60
MOST_MEGABYTES = 600
# One character in this many has a rumour, and so a second page.
WITH_NEWS = 2
RUMOUR = "The *Kestrel* came in three days late, and **nobody** has seen her captain. " * 4
# Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari, Thai, Chinese, Korean and emoji.
SCRIPTS = ["az", "αω", "ая", "את", "اي", "कह", "กฮ", "一龥", "가힣", "😀🙏"]


def run() -> Iterator[Row]:
    [table] = seed(SHEETS)
    _send_rumour(table)
    refresh_all_summaries()
    back_up_if_due()  # or the server would make the day's backup in mid-measurement
    with running_server() as (port, pid):
        staff = RemoteBrowser(port, table.staff)
        with _watching_memory(pid) as samples:
            yield from _pack_and_crib(staff, table)
        in_use, added_up = max(samples)
        yield Row(
            "the whole server's memory, at its highest",
            f"{in_use:.0f} MB ({added_up:.0f} with shared files counted in each process)",
            f"under {MOST_MEGABYTES} MB",
            met=in_use < MOST_MEGABYTES,
        )
        yield _mixed_scripts(staff, table.characters[0])


def _pack_and_crib(staff: RemoteBrowser, table: Table) -> Iterator[Row]:
    form = {"who": "in-play", "size": "letter", "spares": 3, "with_news": "on"}
    started = perf_counter()
    start = reverse("campaigns:start_pack", args=[table.campaign.slug])
    pack = staff.submit(start, form).location.partition("?")[0]
    staff.get(pack)
    pdf = staff.get(f"{pack}pack.pdf").body
    seconds = perf_counter() - started
    pages = len(PdfReader(BytesIO(pdf)).pages)
    assert pages > 2 * SHEETS
    yield Row(
        f"a pack of {SHEETS:,}, half with a rumour, made and downloaded",
        f"{seconds:.0f} s; {pages:,} pages, {len(pdf) / 1e6:.0f} MB",
        f"under {MOST_SECONDS} s",
        met=seconds < MOST_SECONDS,
    )
    started = perf_counter()
    assert staff.submit(f"{pack}crib.pdf", {}).body.startswith(b"%PDF")
    yield Row("its staff crib", f"{perf_counter() - started:.0f} s")


def _mixed_scripts(staff: RemoteBrowser, character: Character) -> Row:
    random = Random(0)
    scripts = random.choices(SCRIPTS, k=limits.LONG_TEXT)
    text = "".join(chr(random.randint(ord(first), ord(last))) for first, last in map(list, scripts))
    Character.objects.filter(pk=character.pk).update(background=text)
    started = perf_counter()
    assert staff.get(f"{character.get_absolute_url()}sheet.pdf").body.startswith(b"%PDF")
    label = f"a sheet with {len(text):,} letters of {len(SCRIPTS)} scripts"
    return Row(label, f"{perf_counter() - started:.1f} s")


def _send_rumour(table: Table) -> None:
    rumour = table.campaign.rumours.create(text=RUMOUR)
    News.objects.bulk_create(
        News(campaign=table.campaign, topic=Topic.RUMOUR, rumour=rumour, character=each)
        for each in table.characters[::WITH_NEWS]
    )


@contextmanager
def _watching_memory(pid: int) -> Iterator[list[tuple[float, float]]]:
    """Add up the resident megabytes of all the server's processes, twenty times a second.

    They share the files of Python and its libraries. The first sum counts those only once.
    """
    server, stop = psutil.Process(pid), threading.Event()
    samples: list[tuple[float, float]] = []

    def watch() -> None:
        while not stop.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                uses = [each.memory_info() for each in (server, *server.children(recursive=True))]
                own = sum(each.rss - each.shared for each in uses)
                shared = [each.shared for each in uses]
                samples.append(((own + max(shared)) / 1e6, (own + sum(shared)) / 1e6))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        stop.set()
        watcher.join()

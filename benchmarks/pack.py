"""A game pack of 80 sheets and the crib, through the requests that a browser sends."""

import resource
import sys
from collections.abc import Iterator
from io import BytesIO
from time import perf_counter

from pypdf import PdfReader

from benchmarks.browsing import Browser, body_of
from benchmarks.report import Row
from benchmarks.seeding import seed

SHEETS = 80
MOST_SECONDS = 10
MOST_MEGABYTES = 400


def run() -> Iterator[Row]:
    [table] = seed(SHEETS)
    staff, campaign = Browser(table.staff), table.campaign
    chosen = [character.pk for character in table.characters]
    form = {"characters": chosen, "size": "letter", "spares": 3}

    started = perf_counter()
    pack = staff.post(f"{campaign.get_absolute_url()}print/start/", form, status=302)["Location"]
    while campaign.packs.filter(finished=False).exists():
        staff.post(f"{pack}step/", {})
    pdf, crib = staff.get(f"{pack}pack.pdf"), staff.get(f"{pack}crib.pdf")
    seconds = perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)

    pages = sum(len(PdfReader(BytesIO(body_of(each))).pages) for each in (pdf, crib))
    assert pages > SHEETS
    yield Row(
        f"a pack of {SHEETS} sheets and the crib",
        f"{seconds:.1f} s",
        f"under {MOST_SECONDS} s",
        met=seconds < MOST_SECONDS,
    )
    yield Row(
        "the pack's memory",
        f"{megabytes:.0f} MB",
        f"under {MOST_MEGABYTES} MB",
        met=megabytes < MOST_MEGABYTES,
    )

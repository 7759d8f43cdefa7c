"""A game pack of 80 sheets and the crib, through the requests that a browser sends."""

import resource
import sys
from io import BytesIO
from time import perf_counter, process_time

from pypdf import PdfReader

from benchmarks.browsing import Browser, body_of
from benchmarks.report import report
from benchmarks.seeding import seed

SHEETS = 80
MOST_SECONDS = 10
MOST_MEGABYTES = 400


def run() -> None:
    [table] = seed(SHEETS)
    staff, campaign = Browser(table.staff), table.campaign
    chosen = [character.pk for character in table.characters]
    form = {"characters": chosen, "size": "letter", "spares": 3}

    started, cpu_started = perf_counter(), process_time()
    pack = staff.post(f"{campaign.get_absolute_url()}print/start/", form, status=302)["Location"]
    while campaign.packs.filter(finished=False).exists():
        staff.post(f"{pack}step/", {})
    pdf, crib = staff.get(f"{pack}pack.pdf"), staff.get(f"{pack}crib.pdf")
    seconds, cpu = perf_counter() - started, process_time() - cpu_started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)

    pages = sum(len(PdfReader(BytesIO(body_of(each))).pages) for each in (pdf, crib))
    assert pages > SHEETS
    report(
        f"{SHEETS} sheets and the crib, {pages} pages",
        f"{seconds:.1f} s, {cpu:.1f} s of CPU",
        f"under {MOST_SECONDS} s",
        met=seconds < MOST_SECONDS,
    )
    report(
        "most memory",
        f"{megabytes:.0f} MB",
        f"under {MOST_MEGABYTES} MB",
        met=megabytes < MOST_MEGABYTES,
    )

"""The preview of a change of house rules that touches every one of 200 characters."""

from time import perf_counter, process_time

from benchmarks.browsing import Browser, text_of
from benchmarks.report import report
from benchmarks.seeding import seed_2000

MOST_SECONDS = 2


def run() -> None:
    table, *_ = seed_2000()
    staff, url = Browser(table.staff), f"{table.campaign.get_absolute_url()}house-rules/"
    changes = {"subdual_per_vigor": "3", "skill_cp": "1, 1, 2, 2, 3", "starting_cp": "90"}
    form = staff.open(url).fields | changes

    started, cpu_started = perf_counter(), process_time()
    response = staff.post(url, form)
    seconds, cpu = perf_counter() - started, process_time() - cpu_started

    page = text_of(response)
    assert all(character.name in page for character in table.characters)
    report(
        f"first preview for {len(table.characters)} characters",
        f"{seconds:.2f} s, {cpu:.2f} s of CPU",
        f"under {MOST_SECONDS} s",
        met=seconds < MOST_SECONDS,
    )

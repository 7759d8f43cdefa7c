"""The preview of a change of house rules that touches every one of 200 characters."""

from collections.abc import Iterator
from time import perf_counter

from benchmarks.casts.seeding import seed_2000
from benchmarks.clients.browsing import Browser, text_of
from benchmarks.report import Row

MOST_SECONDS = 2


def run() -> Iterator[Row]:
    table, *_ = seed_2000()
    staff, url = Browser(table.staff), f"{table.campaign.get_absolute_url()}house-rules/"
    changes = {"subdual_per_vigor": "3", "skill_cp": "1, 1, 2, 2, 3", "starting_cp": "90"}
    form = staff.open(url).fields | changes

    started = perf_counter()
    response = staff.post(url, form)
    seconds = perf_counter() - started

    page = text_of(response)
    assert all(character.name in page for character in table.characters)
    yield Row(
        f"the preview of a rule change for {len(table.characters)} characters",
        f"{seconds:.1f} s",
        f"under {MOST_SECONDS} s",
        met=seconds < MOST_SECONDS,
    )

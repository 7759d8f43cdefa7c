"""The bytes of the builder's first load: the page and every file that it names, as sent."""

from collections.abc import Iterator

from benchmarks.browsing import Browser, Page, text_of
from benchmarks.report import Row
from benchmarks.seeding import seed
from characters.models import State

MOST_KILOBYTES = 80


def run() -> Iterator[Row]:
    [table] = seed(5)
    draft = table.first(State.DRAFT)
    browser = Browser(draft.owner)
    for tab in ("concept", "skills", "hitches"):
        page = browser.get(f"{draft.get_absolute_url()}build/{tab}/")
        files = Page(text_of(page)).files
        foreign = [url for url in files if not url.startswith("/") or url.startswith("//")]
        responses = [page, *(browser.get(url) for url in files if url not in foreign)]
        kilobytes = sum(len(response.getvalue()) for response in responses) / 1000
        yield Row(
            f"first load of the builder's {tab}",
            f"{kilobytes:.0f} kB, {len(foreign)} files from elsewhere",
            f"{MOST_KILOBYTES} kB, none from elsewhere",
            met=kilobytes <= MOST_KILOBYTES and not foreign,
        )

"""The builder and the sheet in Chromium, as a slow phone on a slow line has them."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.clients.serving import running_server
from benchmarks.report import Row

WIDTH, HEIGHT = 360, 640
CPU_SLOWDOWN = 4
ROUND_TRIP_MS = 150
BYTES_A_SECOND = 1_600_000 / 8
ROUNDS = 15
FIRST_VISITS = 5
QUERIES = ("gun", "doctor", "sneak", "pilot", "rich")
PASSWORD = "a bench of a password"

SIZE = """() => ({
    height: document.documentElement.scrollHeight,
    elements: document.querySelectorAll("*").length,
    start: document.querySelector("#lead, .printable").getBoundingClientRect().top,
})"""
# Each time runs from the event to the frame after the page has changed.
WATCH = """([type, ...selectors]) => {
    const read = (selector) => document.querySelector(selector).outerHTML;
    const before = selectors.map(read);
    window.watched = new Promise((resolve) => addEventListener(type, ({ timeStamp }) => {
        const times = selectors.map(() => null);
        const look = () => {
            const fresh = selectors.map((each, n) => times[n] === null && read(each) !== before[n]);
            setTimeout(() => {
                fresh.forEach((is, n) => { if (is) times[n] = performance.now() - timeStamp; });
                if (times.includes(null)) requestAnimationFrame(look);
                else resolve(times);
            });
        };
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
}"""
LOADED = """() => ({
    ms: performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
    bytes: performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0),
})"""


def run() -> Iterator[Row]:
    if not (chromium := shutil.which("chromium")):
        yield Row("phone", "not measured: Chromium is not installed")
        return
    with running_server() as (port, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        site = f"http://127.0.0.1:{port}"
        page = _phone(browser, site)
        taps = _taps_to_a_finished_character(page)
        yield Row(
            "front page to a finished ready-made, a skill changed", f"{taps} taps", "10", taps <= 10
        )
        yield from _sizes(page)
        pilot = _start(page, "ji-dian-station", "pilot")
        yield _first_visit(browser, site, page.context.storage_state(), f"{pilot}build/concept/")
        _slow_down(page)
        yield from _taps(page, pilot)
        yield _search(page, pilot)


def _phone(browser: Browser, site: str, signed_in: Any = None) -> Page:
    return browser.new_context(
        base_url=site,
        viewport={"width": WIDTH, "height": HEIGHT},
        has_touch=True,
        is_mobile=True,
        storage_state=signed_in,
    ).new_page()


def _slow_down(page: Page) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    line = {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
    devtools.send("Network.enable")
    devtools.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": ROUND_TRIP_MS, **line}
    )


def _taps_to_a_finished_character(page: Page) -> int:
    taps = 0

    def tap(selector: str) -> None:
        nonlocal taps
        page.tap(selector)
        taps += 1

    page.goto("/")
    tap("a:text('Build a character')")
    page.fill("[name=username]", "bench")
    page.fill("[name=password1]", PASSWORD)
    tap("main form button")
    page.fill("[name=name]", "Ada")
    tap("button[value=pilot]")
    tap("#steps-menu summary")
    tap("#steps-menu a:text('Skills')")
    tap("[aria-label='Carousing 1']")
    tap("[aria-label='Dodge 4']")
    tap("#next")
    tap("#finish .primary:text-is('Finish')")
    page.wait_for_selector(".standing.approved")
    page.wait_for_selector("[aria-label='Dodge 8']")
    return taps


def _start(page: Page, game: str, key: str) -> str:
    page.goto(f"/characters/new/?game={game}")
    page.tap(f"button[value='{key}']")
    page.wait_for_url("**/build/**")
    return page.url.partition("build/")[0]


def _sizes(page: Page) -> Iterator[Row]:
    sizes = []
    for game in ("ji-dian-station", "percentile"):
        page.goto(f"/characters/new/?game={game}")
        for key in _attributes(page, "button[name=start]", "value"):
            sheet = _start(page, game, key)
            for url in (*_attributes(page, "#steps-menu a", "href"), sheet):
                page.goto(url)
                sizes.append(page.evaluate(SIZE))
    for label, name, most, unit in (
        ("tallest step or sheet", "height", 4 * HEIGHT, "px"),
        ("most elements", "elements", 900, "elements"),
        ("lowest start of content", "start", 160, "px"),
    ):
        worst = max(size[name] for size in sizes)
        yield Row(
            f"{label}, of {len(sizes)} pages", f"{worst:,.0f} {unit}", f"{most:,}", worst <= most
        )


def _attributes(page: Page, selector: str, name: str) -> list[str]:
    return [each.get_attribute(name) or "" for each in page.locator(selector).all()]


def _first_visit(browser: Browser, site: str, signed_in: Any, url: str) -> Row:
    loads = []
    for _ in range(FIRST_VISITS):
        page = _phone(browser, site, signed_in)
        _slow_down(page)
        page.goto(url)
        loads.append(page.evaluate(LOADED))
        page.context.close()
    seconds, kilobytes = (median(each[name] for each in loads) / 1000 for name in ("ms", "bytes"))
    figures, met = f"{seconds:.2f} s, {kilobytes:.0f} kB", seconds <= 1.5 and kilobytes < 100
    return Row("a first visit, with nothing cached", figures, "1.5 s, 100 kB", met)


def _timed(page: Page, act: Callable[[], None], event: str, *selectors: str) -> list[float]:
    page.wait_for_function("() => !outbox.changes.length && !document.querySelector('[aria-busy]')")
    page.wait_for_timeout(300)
    page.evaluate(WATCH, [event, *selectors])
    act()
    times: list[float] = page.evaluate("window.watched")
    return times


def _row(label: str, times: list[float], most: int) -> Row:
    figures = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    return Row(label, figures, f"{most} ms", median(times) <= most)


def _taps(page: Page, pilot: str) -> Iterator[Row]:
    for place, query in (("step", ""), ("picker", "?q=dodge")):
        page.goto(f"{pilot}build/skills/{query}")
        row, times = f"#{place}-skill-dodge-0", []
        for number in range(ROUNDS + 1):
            dot = page.locator(f"{row}-{2 + number % 2}")
            times.append(_timed(page, dot.tap, "click", f"{row} .rating", "#points"))
        shown, totals = map(list, zip(*times, strict=True))
        yield _row(f"a tap in the {place} shows", shown, 100)
        yield _row("and its totals are right" + " there" * bool(query), totals, ROUND_TRIP_MS + 150)


def _search(page: Page, pilot: str) -> Row:
    page.goto(f"{pilot}build/skills/?add=1")
    times = []
    for number in range(ROUNDS):
        query = QUERIES[number % len(QUERIES)]
        times += _timed(page, partial(page.fill, "#q", query), "input", "#listed")
    return _row("results follow typing", times, ROUND_TRIP_MS + 200)

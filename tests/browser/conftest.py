"""A real browser against a live server."""

import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.browser.pages import fits_the_screen
from tests.programs import missing

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
REPORT_VIOLATIONS = """
    document.addEventListener("securitypolicyviolation", (event) => {
        reportViolation(`${event.violatedDirective} blocked ${event.blockedURI}`);
    });
"""


@pytest.fixture(scope="session")
def chromium_path():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        missing("Browser tests need chromium on PATH. On Debian: apt-get install chromium")
    return path


@pytest.fixture(scope="module")
def browser(chromium_path):
    """For one module only: while playwright runs, its event loop affects every other test."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")  # Django takes that loop for async code
        browser = playwright.chromium.launch(executable_path=chromium_path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, live_server, transactional_db):
    """Opens a page with its own cookies. A script error or a CSP violation fails the test."""
    faults = []

    def open_page(width=360, height=640, **context_options):
        context = browser.new_context(
            base_url=live_server.url, viewport={"width": width, "height": height}, **context_options
        )
        contexts.callback(context.close)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda event: faults.append(f"Uncaught: {event.error}"))
        context.expose_function("reportViolation", lambda text: faults.append(f"CSP: {text}"))
        context.add_init_script(REPORT_VIOLATIONS)
        return context.new_page()

    with ExitStack() as contexts:
        yield open_page
    assert faults == []


@pytest.fixture
def sign_in(live_server):
    def sign_in(page, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])

    return sign_in


@pytest.fixture(scope="session")
def assert_accessible():
    axe = Axe()

    def assert_accessible(page):
        results = axe.run(page)
        assert results.violations_count == 0, results.generate_report()

    return assert_accessible


@pytest.fixture
def look(assert_accessible):
    def look(page):
        assert_accessible(page)
        assert fits_the_screen(page)

    return look

"""A laptop at the venue: no HTTPS, and a browser that keeps pages for its Back button."""

import pytest
from django.shortcuts import render
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.factories import PASSWORD, CharacterFactory

# Browsers trust localhost as they do HTTPS, so the live server is given another name.
HOST = "venue.test"
NOTE_RETURNS = """
    addEventListener("pageshow", ({ persisted }) => {
        if (persisted) sessionStorage.opacityOnReturn = getComputedStyle(document.body).opacity;
    }, true);
"""


@pytest.fixture
def page(browser, chromium_path, live_server, transactional_db, settings):
    settings.ALLOWED_HOSTS = [HOST]
    keeping = browser.browser_type.launch(
        executable_path=chromium_path,
        ignore_default_args=["--disable-back-forward-cache"],
        args=[
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
        ],
    )
    page = keeping.new_page(base_url=live_server.url.replace("localhost", HOST))
    page.set_default_timeout(10_000)
    page.add_init_script(NOTE_RETURNS)
    yield page
    keeping.close()


@pytest.fixture
def ada(page, monkeypatch):
    def render_for_safari(*args):
        """On plain HTTP it keeps even a no-store page, as Chromium does one without that."""
        response = render(*args)
        response["Cache-Control"] = "private, no-cache"
        return response

    monkeypatch.setattr("characters.sheet.views.render", render_for_safari)
    ada = CharacterFactory(name="Ada Quill", finished=True)
    page.goto(ada.get_absolute_url())
    page.locator("[name=login]").fill(ada.owner.username)
    page.locator("[name=password]").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.locator("h1")).to_have_text("Ada Quill")
    return ada


def test_back_after_signing_out_does_not_show_the_sheet(page, ada):
    page.get_by_label("Account").click()
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    page.evaluate("history.back()")
    page.wait_for_url(lambda url: "/accounts/login/?next=" in url)
    expect(page.locator("body")).not_to_contain_text("Ada Quill")
    assert page.evaluate("sessionStorage.opacityOnReturn") == "0"


def test_the_play_screen_says_that_it_needs_a_signal(page, ada):
    page.goto(ada.get_absolute_url() + "play/")
    expect(page.locator("#readiness")).to_contain_text("Opens only with a signal")

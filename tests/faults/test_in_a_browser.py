"""What someone sees who is typing when a fault comes, and how they get their text saved."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.factories import PASSWORD
from tests.faults.servers import fill_the_disk, free_the_disk

TEXT = "Born on a hauler, and never on time."


@pytest.fixture
def page(browser, server, table):
    """The Yarn Spinner's."""
    site = f"http://127.0.0.1:{server.port}"
    with browser.new_context(base_url=site, viewport={"width": 360, "height": 640}) as context:
        context.set_default_timeout(15_000)
        cookie = {"name": "sessionid", "value": table.spinner.cookies["sessionid"], "url": site}
        context.add_cookies([cookie])
        yield context.new_page()


def expire_sign_ins(server):
    with closing(sqlite3.connect(server.install.database)) as database, database:
        database.execute("UPDATE django_session SET expire_date = '2001-01-01 00:00:00'")


def sign_in(page):
    page.get_by_label("Name").fill("spinner")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        button(page, "Sign in").click()


def test_text_that_saves_itself_outlasts_an_expired_sign_in_and_a_full_disk(page, server, original):
    page.goto(f"/characters/{original.seeded['spinners_own']}/build/concept/")
    box, part = page.get_by_label("Background"), page.locator("#story-background")

    expire_sign_ins(server)
    box.fill(TEXT)
    expect(part.get_by_role("alert")).to_contain_text("You are signed out")
    with page.context.expect_page() as opened:
        part.get_by_role("link", name="Sign in").click()
    sign_in(opened.value)
    opened.value.close()

    fill_the_disk(server)
    button(part, "Try again").click()
    expect(part.get_by_role("alert")).to_contain_text("disk is full, so this was not saved")
    expect(part.locator(".saved")).to_have_text("Not saved")

    free_the_disk(server)
    button(part, "Try again").click()
    expect(part.locator(".saved")).to_have_text("Saved")
    page.reload()
    expect(box).to_have_value(TEXT)


def test_a_whole_page_form_does_too(page, server, table):
    page.goto(f"{table.campaign}xp/")
    page.get_by_label("Reason").fill(TEXT)
    boxes = page.get_by_role("main").get_by_role("checkbox")
    boxes.nth(2).check()
    ticked = page.locator("main :checked[name=characters]")
    chosen = ticked.evaluate_all("boxes => boxes.map((box) => box.value)")

    expire_sign_ins(server)
    button(page, "Award").click()
    expect(page.get_by_role("alert")).to_contain_text("You are signed out")
    page.reload()
    sign_in(page)
    expect(page.get_by_role("main")).to_contain_text("not saved yet")
    expect(page.get_by_label("Reason")).to_have_value(TEXT)
    assert ticked.evaluate_all("boxes => boxes.map((box) => box.value)") == chosen

    # Signing in elsewhere outdates the token that the form was served with.
    expire_sign_ins(server)
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/login/")
    sign_in(other_tab)

    fill_the_disk(server)
    button(page, "Award").click()
    expect(page.get_by_role("alert")).to_contain_text("disk is full, so this was not saved")
    free_the_disk(server)
    button(page, "Award").click()
    expect(page.get_by_text("Awarded.")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text(TEXT)

"""Short ways to say what a visitor does."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name)


def open_tab(page, name):
    tab = page.get_by_role("link", name=name, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def open_step(page, name):
    """On a phone the builder's steps are in a menu."""
    page.locator("#steps-menu summary").click()
    page.locator("#steps-menu").get_by_role("link", name=name).click()
    expect(page.locator("#steps-menu h2")).to_have_text(name)


def find_in_picker(page, words):
    if not page.get_by_role("searchbox").is_visible():
        page.locator("#add").click()
    with page.expect_response(lambda reply: "q=" in reply.url and "seen=" not in reply.url):
        page.get_by_role("searchbox").fill(words)
    expect(page.locator("#panel")).not_to_have_attribute("aria-busy", "true")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

"""Short ways to say what a visitor does."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name)


def open_tab(page, name):
    tab = page.get_by_role("link", name=name, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

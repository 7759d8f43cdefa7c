import re

import pytest
from playwright.sync_api import expect

PAGES = ["", "play/", "skills/", "boons/", "hitches/", "talents/", "spheres/", "house-rules/"]
SMALL_TARGETS = """
    [...document.querySelectorAll("main :is(a, button, input)")]
        .filter((el) => el.checkVisibility())
        .filter((el) => Math.min(el.offsetWidth, el.offsetHeight) < 44)
        .map((el) => el.textContent)
"""


def test_typing_searches_live_and_back_returns_to_the_results(new_page):
    page = new_page()
    page.goto("/rules/boons/")
    box = page.get_by_role("searchbox")
    box.press_sequentially("pistol")
    expect(page).to_have_url(re.compile(r"/rules/boons/\?q=pistol$"))
    expect(page.locator("#found")).to_have_text(re.compile(r"\d+ found"))
    expect(box).to_be_focused()

    page.get_by_role("link", name="Guns", exact=True).click()
    expect(page.locator("#guns")).to_be_in_viewport()

    page.go_back()
    expect(box).to_have_value("pistol")
    expect(page.get_by_role("heading", name="found for “pistol”")).to_be_visible()

    box.fill("")
    expect(page.get_by_role("heading", name="Boons", exact=True)).to_be_visible()


def test_search_works_without_scripts(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/rules/")
    page.get_by_role("searchbox").fill("gunslinjer")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Gunslinger").click()
    expect(page.get_by_role("heading", name="Gunslinger", exact=True)).to_be_visible()


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_every_page_fits_and_is_accessible(new_page, assert_accessible, width, scheme):
    page = new_page(width=width, color_scheme=scheme)
    for path in [*PAGES, "percentile/play/", "percentile/?q=amnesia", "?q=hero", f"?q={'x' * 100}"]:
        page.goto(f"/rules/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert page.evaluate(SMALL_TARGETS) == [], path
        assert_accessible(page)

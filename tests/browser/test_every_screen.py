"""Every screen on a phone, holding the longest words that its fields allow."""

import pytest

from rulesapp.registry import PACKAGES
from tests.awkward import HOMEBREW, Awkward
from tests.crawling import crawl

# With every section open, the innermost things that stick out.
STICKING_OUT = """() => {
    document.querySelectorAll("details:not(.menu)").forEach((each) => { each.open = true; });
    if (document.documentElement.scrollWidth <= innerWidth) return [];
    const wide = [...document.querySelectorAll("body, body *")].filter((each) => (
        each.getBoundingClientRect().left + each.scrollWidth > innerWidth
        && !each.matches("input, select, .unseen")
    ));
    return wide.filter((each) => !wide.some((other) => other !== each && each.contains(other)))
        .slice(0, 3).map((each) => each.outerHTML.slice(0, 70));
}"""


@pytest.mark.parametrize("game", PACKAGES)
def test_no_screen_scrolls_sideways(game, new_page, sign_in):
    world = Awkward(game)
    too_wide, screens = {}, set()
    for visitor in (world.staff, world.owner):
        page = new_page(java_script_enabled=False)
        sign_in(page, visitor.user)
        for url, response in crawl(
            visitor.client, *world.starts(visitor), always=HOMEBREW, passing=screens
        ):
            if "html" in response["Content-Type"]:
                page.goto(url)
                if found := page.evaluate(STICKING_OUT):
                    too_wide[url] = found
    assert len(screens) > 50
    assert not too_wide, "\n".join(map(str, too_wide.items()))

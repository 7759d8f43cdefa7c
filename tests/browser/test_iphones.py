"""What Safari lacks or does differently, emulated in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.factories import CharacterFactory

# As the share sheet does, it can refuse a file that did not closely follow a tap.
ON_THE_HOME_SCREEN = """
    Object.defineProperty(navigator, "standalone", { value: true });
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        if (window.isLate) throw new DOMException("", "NotAllowedError");
        window.shared = [file.name, file.type, await file.slice(0, 4).text()];
    };
"""
IN_SAFARI = """
    Object.defineProperty(navigator, "standalone", { value: false });
    navigator.storage.persist = async () => { window.wasAskedToPersist = true; return false; };
"""
# By the version of iOS that first had each.
TOO_NEW = {
    "16.2": r"color-mix\(",
    "16.4": r"\(\?<[=!]|\bstatic \{|FormData\([^()]+,|importmap|@property|\(width *[<>]|\dlh\b",
    "16.5": r"(?m)^\s*&[ :.\[]|:user-(in)?valid",
    "17": r"popover(target)?[=>\]]|Popover\(|<search\b|Params\.size|canParse|\.union\(",
    "17.2": r"<details[^>]* name=",
    "17.4": r"AbortSignal\.any|\.groupBy\(|withResolvers|checkVisibility|@scope",
    "17.5": r"light-dark\(|@starting-style",
    "18": r"URL\.parse\(|Promise\.try|startViewTransition|requestIdleCallback",
    "26.2": r"text-decoration: *\w+ +[^;]",
}


@pytest.fixture
def sheet(new_page, sign_in):
    def sheet(script, path=""):
        character, page = CharacterFactory(name="林 Ada", finished=True), new_page()
        page.add_init_script(script)
        sign_in(page, character.owner)
        page.goto(character.get_absolute_url() + path)
        return page

    return sheet


def test_no_page_uses_what_ios_16_lacks(pytestconfig):
    root = pytestconfig.rootpath
    patterns = ("static/**/*.js", "static/**/*.css", "templates/**/*.html", "templates/**/*.js")
    files = [path for each in (*patterns, "*/templatetags/*.py") for path in root.glob(each)]
    assert files
    assert [
        f"{path.name} has {found[0]}, which needs iOS {version}"
        for path in files
        for version, pattern in TOO_NEW.items()
        if (found := re.search(pattern, path.read_text("utf-8")))
    ] == []


def test_a_number_explains_itself_until_the_next_tap_or_escape(sheet, look):
    page = sheet("")
    explanation, dodge = page.locator("#explanation"), button(page, "Dodge").first
    for dismiss in (
        dodge.click,
        page.locator(".sheet-head").click,
        lambda: page.keyboard.press("Escape"),
    ):
        dodge.click()
        expect(explanation).to_contain_text("Dodge 2 = Agility 2")
        expect(explanation).to_be_in_viewport(ratio=1)
        dismiss()
        expect(explanation).to_be_hidden()
    dodge.click()
    look(page)


def print_the_sheet(page):
    page.get_by_text("Print", exact=True).click()
    page.get_by_label("Full sheet, A4 PDF").click()


def test_a_download_on_the_home_screen_goes_to_the_share_sheet(sheet):
    page = sheet(ON_THE_HOME_SCREEN + "window.isLate = true")
    page.on("download", lambda download: pytest.fail("The page was left for the file"))
    print_the_sheet(page)
    expect(page.locator("#toasts")).to_contain_text("林-ada-sheet.pdf is ready")
    page.evaluate("window.isLate = false")
    button(page, "Save or print").click()
    expect(page.locator("#toasts")).to_be_empty()
    page.wait_for_function("() => window.shared")
    assert page.evaluate("shared") == ["林-ada-sheet.pdf", "application/pdf", "%PDF"]


def test_a_page_in_place_of_a_download_is_opened_there(sheet):
    page = sheet(ON_THE_HOME_SCREEN)
    offer = {"content_type": "text/html", "body": "<h1>Prepare it</h1>"}
    page.context.route("**/sheet.pdf*", lambda route: route.fulfill(**offer))
    print_the_sheet(page)
    expect(page.get_by_role("heading")).to_have_text("Prepare it")


@pytest.mark.parametrize(
    ("upset", "said"),
    [
        (lambda page: page.evaluate("navigator.canShare = undefined"), "in Safari"),
        (lambda page: page.context.set_offline(True), "No connection"),
        (lambda page: page.context.clear_cookies(), "did not give that file"),
    ],
)
def test_a_download_that_fails_there_says_why(sheet, upset, said):
    page = sheet(ON_THE_HOME_SCREEN)
    upset(page)
    print_the_sheet(page)
    expect(page.locator("#toasts")).to_contain_text(said)


def test_the_play_screen_is_ready_only_while_it_is_kept(sheet):
    page = sheet(IN_SAFARI, "play/")
    readiness = page.locator("#readiness")
    expect(readiness).to_contain_text("Ready for no signal. Safari forgets it after 7 days")
    assert page.evaluate("wasAskedToPersist")

    page.context.route("**/play/", lambda route: route.abort())
    page.context.set_offline(True)
    page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    )
    page.dispatch_event("body", "visibilitychange", {"bubbles": True})
    expect(readiness).to_have_text("Not yet ready for no signal.")

    page.context.unroute("**/play/")
    page.context.set_offline(False)
    page.dispatch_event("body", "visibilitychange", {"bubbles": True})
    expect(readiness).to_contain_text("Ready")
    page.context.set_offline(True)
    page.reload()
    expect(page.locator("#signal")).to_contain_text("No signal")

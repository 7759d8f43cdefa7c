"""With no signal, every way out of a page leads to a page of ours."""

from playwright.sync_api import expect

from tests.browser.test_play import HOLDS, until
from tests.factories import CampaignFactory, CharacterFactory


def lose_signal(page):
    until(page, "() => Boolean(navigator.serviceWorker.controller)")
    page.context.set_offline(True)


def expect_our_page(page):
    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    expect(page.locator(".card")).to_have_css("border-top-width", "1px")


def test_sheet_and_the_logo_lead_to_our_page_and_that_leads_to_play(new_page, sign_in, look):
    ada, page = CharacterFactory(name="Ada", finished=True), new_page()
    sign_in(page, ada.owner)
    page.goto(f"{ada.get_absolute_url()}play/")
    until(page, HOLDS, "Ada")
    lose_signal(page)
    for link in ("Sheet", "All your characters"):
        page.get_by_role("link", name=link).click()
        expect_our_page(page)
        look(page)
        page.get_by_role("link", name="Play Ada").click()
    page.get_by_role("link", name="Sheet").click()
    expect_our_page(page)
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Ada", level=1)).to_be_visible()


def test_back_after_an_award_shows_our_pages_with_and_without_a_signal(new_page, sign_in):
    campaign, page = CampaignFactory(), new_page()
    ada = CharacterFactory(campaign=campaign, xp=29)
    sign_in(page, campaign.spinner)
    page.goto(f"{campaign.get_absolute_url()}xp/?characters={ada.pk}")
    page.get_by_label("Reason").fill("A game")
    page.locator("main .button.primary").first.click()
    page.locator("main [name=confirmed]:is(button)").click()
    page.wait_for_url("**/xp/*-*/")
    page.go_back()
    expect(page.get_by_role("heading", name=campaign.name)).to_be_visible()
    page.go_forward()
    lose_signal(page)
    page.go_back()
    expect_our_page(page)


def test_on_plain_http_a_link_says_so_and_the_page_stays(new_page, sign_in):
    ada, page = CharacterFactory(name="Ada", finished=True), new_page()
    page.add_init_script(
        "delete Navigator.prototype.serviceWorker;"
        "Object.defineProperty(window, 'isSecureContext', { value: false });"
    )
    sign_in(page, ada.owner)
    page.goto(f"{ada.get_absolute_url()}play/")
    page.context.set_offline(True)
    page.get_by_role("link", name="Sheet").click()
    expect(page.locator("#toasts")).to_contain_text("No signal")
    assert page.url.endswith("/play/")

from playwright.sync_api import expect

from campaigns.pages import SLOW_POLL_MS
from tests.factories import CampaignFactory, CharacterFactory


def test_a_rumour_reaches_an_open_home_page(new_page, sign_in, look):
    campaign = CampaignFactory()
    ada, _ = (CharacterFactory(campaign=campaign, name=name) for name in ("Ada", "Wen"))
    staff, player = new_page(), new_page()
    sign_in(staff, campaign.spinner)
    sign_in(player, ada.owner)
    player.clock.install()
    player.goto(campaign.get_absolute_url())

    staff.goto(f"{campaign.get_absolute_url()}rumours/new/")
    staff.get_by_label("What they read").fill("The Kestrel is overdue.")
    staff.get_by_label("Chosen characters").check()
    staff.get_by_label("Find a character").fill("ada")
    expect(staff.locator("#offered label")).to_have_count(1)
    staff.locator("#offered label").click()
    staff.get_by_role("button", name="See who would get it").click()
    expect(staff.locator("#preview")).to_contain_text("1 character would get this")
    look(staff)
    staff.get_by_role("button", name="Send it").click()

    expect(staff.locator(".flash")).to_be_visible()
    player.clock.fast_forward(SLOW_POLL_MS)
    expect(player.get_by_text("The Kestrel is overdue.")).to_be_visible()
    look(player)
    player.get_by_role("button", name="Mark as read").click()
    expect(player.get_by_text("Nothing is new for you")).to_be_visible()


def test_an_idle_home_page_seldom_asks_the_server(new_page, sign_in):
    campaign, page = CampaignFactory(), new_page()
    sign_in(page, campaign.spinner)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(campaign.get_absolute_url())
    page.evaluate("window.polls = 0; document.body.addEventListener('poll', () => polls++)")
    page.clock.run_for(SLOW_POLL_MS - 1000)
    assert page.evaluate("polls") == 0
    page.clock.run_for(2000)
    assert page.evaluate("polls") == 1

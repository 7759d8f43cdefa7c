from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.pages import button
from tests.factories import CampaignFactory, UserFactory


def test_a_campaign_is_founded_in_its_browsers_zone(new_page, sign_in):
    page = new_page(timezone_id="America/Los_Angeles")
    sign_in(page, UserFactory())
    page.goto("/campaigns/new/")
    page.get_by_label("The campaign's name").fill("Dock Ten")
    button(page, "Found it").click()
    expect(page.get_by_text("Your campaign is open")).to_be_visible()
    assert Campaign.objects.get().ruleset.time_zone == "America/Los_Angeles"


def test_staff_confirm_an_older_campaigns_zone_with_one_tap(new_page, sign_in, look):
    campaign, page = CampaignFactory(), new_page(timezone_id="Australia/Sydney")
    Campaign.objects.update(description="Fridays.\nBring dice.")
    sign_in(page, campaign.spinner)
    page.goto("/campaigns/")
    page.goto(campaign.get_absolute_url())
    look(page)
    button(page, "Confirm").click()
    expect(page.get_by_text("Where do you play?")).to_be_hidden()
    campaign = Campaign.objects.get()
    assert campaign.ruleset.time_zone == "Australia/Sydney"
    assert campaign.description == "Fridays.\nBring dice."

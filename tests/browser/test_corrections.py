from playwright.sync_api import expect

from tests.browser.pages import button
from tests.campaigns.rules.changing import brew
from tests.factories import CampaignFactory, CharacterFactory


def test_staff_make_an_exception_refund_and_grant_a_rebuild(new_page, sign_in, look):
    campaign = CampaignFactory()
    wen = CharacterFactory(campaign=campaign, name="Wen", takes=["Big Hero", "Voice"], xp=29)
    CharacterFactory(campaign=campaign, name="Ada", takes=["Big Hero"], xp=3)
    brew(campaign, {"boon": {"big-hero": {"levels": [{"cp": 2}]}, "voice": {"withdrawn": True}}})
    page = new_page()
    sign_in(page, campaign.spinner)

    page.goto(f"{wen.get_absolute_url()}staff/")
    exceptions = page.locator("#exceptions")
    expect(exceptions).to_contain_text("Voice has been withdrawn")
    page.get_by_text("Waive a rule for this character").click()
    page.get_by_label("What to allow").select_option(index=1)
    exceptions.get_by_label("Reason").fill("She sang before the ban")
    look(page)
    button(page, "Make the exception").click()
    expect(button(page, "End Voice, though it is withdrawn")).to_be_visible()
    expect(exceptions).not_to_contain_text("has been withdrawn")

    page.get_by_role("link", name="Go to refunds").click()
    button(page, "Refund those ticked").click()
    expect(page.locator(".refusal")).to_contain_text("Wen would lose 2 of 3")
    look(page)
    button(page, "Refund, with these losses").click()
    expect(page.get_by_text("Refunded 6 XP to 2 characters.")).to_be_visible()

    page.goto(f"{wen.get_absolute_url()}staff/")
    page.get_by_text("Let the player build it again").click()
    page.locator("#new-rebuild").get_by_label("Reason").fill("Voice is gone")
    button(page, "Grant a rebuild").click()
    page.locator("#open-rebuild").get_by_role("link", name="Wen").click()
    expect(page.locator("#open-rebuild")).to_contain_text("29 of its opening pool of 29 is left")
    look(page)
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Call it off").click()
    expect(page.locator("#open-rebuild")).to_have_count(0)

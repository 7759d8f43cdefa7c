import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.pages import button
from tests.campaigns.carrying import carry
from tests.factories import PASSWORD, CampaignFactory


def test_a_player_goes_from_a_printed_slip_to_their_sheet(new_page, sign_in, look, settings):
    settings.INVITED_ONLY = True
    campaign = CampaignFactory()
    juno = carry(campaign, player_name="Dana Diaz")
    staff = new_page(width=360)
    sign_in(staff, campaign.spinner)
    staff.goto(f"{campaign.get_absolute_url()}slips/")
    button(staff, "Make the slips").click()
    with staff.expect_download() as download:
        staff.get_by_role("link", name="Download the PDF").click()
    look(staff)
    [leaf] = PdfReader(download.value.path()).pages
    link = re.search(r"http\S+/claim/[\w-]{19}", "".join(leaf.extract_text().split()))[0]

    dana = new_page(width=360)
    dana.goto(link)
    dana.get_by_role("main").get_by_role("link", name="Sign up").click()
    dana.locator("[name=username]").fill("dana")
    dana.locator("[name=password1]").fill(PASSWORD)
    dana.locator("[name=password1]").press("Enter")
    expect(dana.locator("[name=known_as]")).to_have_value("Dana Diaz")
    button(dana, "Take this character").click()
    dana.wait_for_url(f"**{juno.get_absolute_url()}")
    staff.reload()
    expect(staff.get_by_role("main")).to_contain_text("Every slip is claimed")

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok


@pytest.mark.parametrize("tapped", ["Approve all 2", "Send back", "Only comment"])
def test_a_button_for_the_whole_sends_what_is_beside_each_item_once(new_page, sign_in, tapped):
    campaign = CampaignFactory()
    ada = CharacterFactory(campaign=campaign, takes=["Contacts: A clerk", "Phobias: Spiders"])
    player = Visitor(ada.owner)
    player.hand_in(ada)
    page = new_page()
    sign_in(page, campaign.spinner)
    page.goto(f"{ada.get_absolute_url()}staff/")
    box = page.get_by_label("Comment on Contacts")
    box.fill("Which dock?")
    page.get_by_label("What it is worth").select_option("2")
    button(page, tapped).click()
    expect(page.locator("blockquote")).to_contain_text("Which dock?")
    assert [each.input_value() for each in box.all()] in ([], [""])
    assert player.level(ada, "Phobias: Spiders") == 2


def test_an_award_raises_no_alarm_under_a_reply(new_page, sign_in):
    campaign = CampaignFactory()
    ada = CharacterFactory(campaign=campaign, name="Ada", finished=True)
    player = Visitor(ada.owner)
    ok(player.post(ada, "comment/", text="When do we play?"))
    page = new_page()
    sign_in(page, campaign.spinner)
    page.goto(f"{campaign.get_absolute_url()}desk/")
    page.get_by_label("Comment on Ada").fill("On Friday")
    ok(Visitor(campaign.spinner).award(campaign, 3, ada))
    ok(player.post(ada, "comment/", text="And where?"))
    expect(page.get_by_text("And where?")).to_be_visible()
    expect(page.locator(".refusal")).to_have_count(0)
    button(page, "Needs no answer").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert ada.comments.last().text == "On Friday"

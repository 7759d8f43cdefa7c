from playwright.sync_api import expect

from campaigns.pack import making
from tests.characters.paper.reading import pages, text
from tests.factories import CampaignFactory, CharacterFactory


def test_one_button_makes_the_pack_even_if_the_signal_drops(
    new_page, sign_in, assert_accessible, monkeypatch
):
    monkeypatch.setattr(making, "SHEETS_AT_A_TIME", 1)
    campaign = CampaignFactory(name="Dock Nine")
    CharacterFactory.create_batch(3, campaign=campaign, finished=True)
    page = new_page()
    sign_in(page, campaign.spinner)
    page.goto(f"{campaign.get_absolute_url()}print/")
    assert_accessible(page)

    page.route("**/step/", lambda route: route.abort(), times=1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Make the game pack").click()

    assert download.value.suggested_filename == "dock-nine-game-pack.pdf"
    assert len(list(filter(None, pages(download.value.path().read_bytes())))) == 1 + 3 + 3
    expect(page.get_by_role("link", name="Download the pack")).to_be_focused()
    assert_accessible(page)


def test_a_player_prints_a_pocket_card_from_a_phone(new_page, sign_in, assert_accessible):
    character = CharacterFactory(name="Ada Quill")
    page = new_page()
    sign_in(page, character.owner)
    page.goto(character.get_absolute_url())
    page.locator("#print-menu summary").click()
    expect(page.locator("#print-menu > div")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Pocket card, A4 PDF").click()
    assert "Ada Quill" in text(download.value.path().read_bytes())

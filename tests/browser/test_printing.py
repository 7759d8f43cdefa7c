from datetime import timedelta

from django.utils.timezone import localdate
from playwright.sync_api import expect

from campaigns.pack import views
from tests.characters.paper.reading import pages, text
from tests.factories import CampaignFactory, CharacterFactory
from tests.jobs import run_jobs


def test_a_player_says_they_are_coming_and_one_button_prints_for_them(
    new_page, sign_in, assert_accessible, monkeypatch
):
    monkeypatch.setattr(views, "worker_is_running", lambda: True)
    campaign = CampaignFactory(name="Dock Nine")
    game = campaign.games.create(day=localdate() + timedelta(days=3))
    ada = CharacterFactory(campaign=campaign, name="Ada", takes=["Insomnia"], finished=True)
    CharacterFactory(campaign=campaign, finished=True)
    page = new_page()
    sign_in(page, ada.owner)
    page.goto(campaign.get_absolute_url())
    page.get_by_role("button", name="Coming as Ada").click()
    expect(page.get_by_role("button", name="Coming as Ada", pressed=True)).to_be_focused()
    assert_accessible(page)

    page = new_page()
    sign_in(page, campaign.spinner)
    page.goto(f"{game.get_absolute_url()}coming/")
    expect(page.get_by_role("link", name="1 must roll")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Print the sheets").click()
    assert_accessible(page)
    page.get_by_role("button", name="Make the game pack").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_download() as download:
        run_jobs()

    assert download.value.suggested_filename == "dock-nine-game-pack.pdf"
    assert len(list(filter(None, pages(download.value.path().read_bytes())))) == 1 + 1 + 3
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

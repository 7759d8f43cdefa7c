import pytest
from django.utils.timezone import localdate
from playwright.sync_api import expect

from characters.loading import load_character
from characters.paper.codes import paper_code, paper_path
from tests.campaigns.nights.steps import unspent
from tests.factories import CampaignFactory, CharacterFactory


@pytest.fixture
def game(transactional_db):
    return CampaignFactory().games.create(day=localdate(), title="Lights out")


@pytest.fixture
def cast(game):
    names = {"Ada Quill": 1, "Wen Tallow": 29, "Bo Absent": 1}
    return [CharacterFactory(campaign=game.campaign, name=n, xp=xp) for n, xp in names.items()]


def test_from_check_in_to_awarded_xp(new_page, sign_in, assert_accessible, game, cast):
    desk, camera = new_page(), new_page()
    for page in (desk, camera):
        sign_in(page, game.campaign.spinner)
    desk.goto(game.get_absolute_url())
    search = desk.get_by_role("searchbox", name="Player or character")
    search.fill("quill")
    expect(desk.locator(".guest")).to_have_count(1)
    desk.get_by_role("button", name="Check in Ada Quill").click()
    expect(desk.locator("#head-count")).to_contain_text("1 checked in")
    expect(search).to_be_focused()
    desk.keyboard.type("wen")
    expect(desk.locator(".guest")).to_contain_text("Wen Tallow")

    wen = cast[1]
    camera.goto(paper_path(wen.pk, paper_code(load_character(wen.pk, wen.owner))))
    expect(camera.get_by_text("This paper is current")).to_be_visible()
    camera.get_by_role("button", name="Check in to tonight's game").click()
    expect(camera.get_by_text("Checked in:")).to_be_visible()
    assert_accessible(camera)
    expect(desk.locator(".guest")).to_contain_text("scanned: current", timeout=10_000)
    assert_accessible(desk)

    desk.get_by_role("link", name="Award XP").click()
    desk.get_by_label("Ada Quill").fill("1")
    desk.get_by_role("button", name="Preview the award").click()
    desk.get_by_role("button", name="Change it").click()
    expect(desk.get_by_label("Ada Quill")).to_have_value("1")
    desk.get_by_label("Ada Quill").fill("2")
    desk.get_by_role("button", name="Preview the award").click()
    expect(desk.get_by_text("Wen Tallow has 29, and would lose 2 of 3")).to_be_visible()
    desk.get_by_role("button", name="Award it, with these losses").click()
    expect(desk.get_by_text("Awarded.")).to_be_visible()
    assert unspent(*cast) == [6, 30, 1]


def test_a_misspelt_name_is_settled_on_the_page(new_page, sign_in, assert_accessible, game, cast):
    page = new_page()
    sign_in(page, game.campaign.spinner)
    page.goto(f"{game.get_absolute_url()}upload/")
    file = {"name": "night.csv", "mimeType": "text/csv", "buffer": b"Character;XP\nAda Quil;4"}
    page.get_by_label("The spreadsheet").set_input_files(file)
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("group", name="Row 2").get_by_label("Character").select_option(index=1)
    assert_accessible(page)
    page.get_by_role("button", name="Preview the award").click()
    page.get_by_role("button", name="Award it").click()
    expect(page.get_by_text("Awarded.")).to_be_visible()
    assert unspent(*cast) == [5, 29, 1]

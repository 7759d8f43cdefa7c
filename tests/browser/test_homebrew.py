from playwright.sync_api import expect

from tests.browser.pages import button, fits_the_screen
from tests.characters.paper.reading import text
from tests.factories import CampaignFactory, CharacterFactory


def test_a_boon_is_added_bought_repriced_and_printed(new_page, sign_in, assert_accessible):
    campaign = CampaignFactory()
    ada = CharacterFactory(campaign=campaign, name="Ada Quill", takes=["Stealth 2"], xp=10)
    staff, player = new_page(), new_page()
    sign_in(staff, campaign.spinner)
    sign_in(player, ada.owner)

    def confirm(why):
        staff.get_by_label("Why?").fill(why)
        button(staff, "Change the rules").click()
        expect(staff.get_by_text("The rules are changed")).to_be_visible()

    staff.goto(f"{campaign.get_absolute_url()}homebrew/")
    staff.get_by_role("link", name="Boon An advantage").click()
    staff.get_by_label("Name", exact=True).fill("Voice")
    staff.get_by_label("What players read").fill("You move without a sound.")
    staff.get_by_label("CP", exact=True).fill("3")
    staff.get_by_text("Add an effect").click()
    button(staff, "Always changes some skills").click()
    effect = staff.get_by_role("group", name="Always changes some skills")
    effect.get_by_label("By how much").select_option("2")
    for name in ("stealth", "Climbing"):
        effect.get_by_label("Skills", exact=True).press_sequentially(name)
        staff.keyboard.press("Enter")
    expect(effect).to_contain_text("Always: +2 to Stealth and Climbing.")
    effect.get_by_label("Climbing").uncheck()
    expect(effect).to_contain_text("Always: +2 to Stealth.")
    button(staff, "Preview").click()
    expect(staff.get_by_role("alert")).to_contain_text("Nothing is changed yet")
    staff.go_back()
    expect(effect.get_by_label("Stealth")).to_be_checked()
    expect(effect.get_by_label("By how much")).to_have_value("2")
    button(staff, "Preview").click()

    expect(staff.get_by_text("“Voice” already means the boon Voice.")).to_be_visible()
    expect(staff.get_by_label("Name", exact=True)).to_be_focused()
    assert_accessible(staff)
    assert fits_the_screen(staff)
    staff.get_by_label("Name", exact=True).fill("Cat Feet")
    button(staff, "Preview").click()
    confirm("For the burglars")

    player.goto(f"{ada.get_absolute_url()}build/boons/?q=cat")
    button(player, "Add Cat Feet, 3 XP").click()
    expect(player.locator("#points")).to_contain_text("7")

    staff.goto(f"{campaign.get_absolute_url()}homebrew/")
    staff.get_by_role("link", name="Cat Feet").click()
    staff.get_by_label("CP", exact=True).fill("2")
    button(staff, "Preview").click()
    expect(staff.get_by_role("listitem").filter(has_text="Ada Quill")).to_contain_text("refunded")
    confirm("It was too dear")

    player.goto(ada.get_absolute_url())
    player.locator("#print-menu summary").click()
    with player.expect_download() as download:
        player.get_by_role("link", name="Full sheet, A4 PDF").click()
    paper = text(download.value.path().read_bytes())
    assert "Cat Feet" in paper
    assert "You move without a sound." in paper
    assert "XP unspent 7" in paper

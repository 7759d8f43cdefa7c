from playwright.sync_api import expect

from tests.characters.portraits.pictures import red_corner, saved
from tests.factories import CharacterFactory


def choose(page, button, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).press("Enter")
    chooser.value.set_files({"name": "IMG_0001.HEIC", "mimeType": "image/heic", "buffer": data})


def test_a_player_adds_changes_and_removes_a_portrait(new_page, sign_in, assert_accessible):
    page, character = new_page(), CharacterFactory()
    sign_in(page, character.owner)
    page.goto(character.get_absolute_url() + "build/concept/")
    shown = page.get_by_role("group", name="Portrait").locator("img")

    choose(page, "Add a portrait", b"GIF89a")
    expect(page.get_by_role("alert")).to_contain_text("That file is a GIF")
    expect(page.locator("#set-portrait input")).to_have_value("")
    choose(page, "Add a portrait", saved(red_corner((96, 64)), "HEIC"))
    expect(shown).to_have_js_property("naturalWidth", 96)
    expect(page.get_by_role("alert")).to_have_count(0)
    choose(page, "Change portrait", saved(red_corner((48, 64))))
    expect(shown).to_have_js_property("naturalWidth", 48)
    assert_accessible(page)

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove the portrait").click()
    expect(shown).to_have_count(0)

import json

from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.characters.files.samples import ADA, typed
from tests.factories import PASSWORD, UserFactory


def check(page, data):
    file = {"name": "ada.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Character file").set_input_files(file)
    page.get_by_role("button", name="Check the file").click()


def test_a_player_imports_exports_and_leaves(new_page, sign_in, assert_accessible):
    page = new_page()
    sign_in(page, UserFactory())
    page.goto("/characters/")
    page.get_by_role("link", name="Import a file").click()
    check(page, typed(skills={"Stelth": 1}))
    expect(page.get_by_text("Did you mean “Stealth”?")).to_be_visible()
    assert_accessible(page)

    check(page, typed(**ADA | {"history": [*ADA["history"], {"raise": "Might"}]}))
    expect(page.get_by_role("heading", name="1 problem")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import the rest").click()
    expect(page.get_by_text("Ada Quill is imported.")).to_be_visible()

    page.get_by_text("More", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as a file").click()
    assert download.value.suggested_filename == "ada-quill.json"
    assert json.loads(download.value.path().read_bytes())["skills"] == ADA["skills"]

    page.goto("/accounts/data/")
    assert_accessible(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert not User.objects.exists()

import pytest
from playwright.sync_api import expect

from tests.factories import CharacterFactory, PercentileCharacterFactory


@pytest.mark.parametrize(
    ("factory", "plain", "slip", "meant"),
    [
        (CharacterFactory, "shotg", "shotgnus", "Guns: Shotgun"),
        (PercentileCharacterFactory, "revol", "revolvres", "Pistols: Revolver"),
    ],
)
def test_the_finder_forgives_and_works_with_no_signal(
    new_page, sign_in, factory, plain, slip, meant
):
    character, page = factory(), new_page(width=360)
    sign_in(page, character.owner)
    page.goto(f"/characters/{character.pk}/play/")
    box, first = page.get_by_label("Find a skill"), page.locator("#found button").first

    box.fill(slip)
    expect(first).to_contain_text(meant)
    box.fill("xyzzy")
    expect(page.locator("#found")).to_contain_text("isn't listed")

    page.context.set_offline(True)
    box.fill(plain)
    expect(first).to_contain_text(meant)
    box.fill(slip)
    expect(page.locator("#found")).to_contain_text("with no signal it has to be exact")

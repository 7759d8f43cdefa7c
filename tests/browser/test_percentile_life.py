from playwright.sync_api import expect

from tests.browser.pages import button, find_in_picker, open_step
from tests.characters.paper.reading import text
from tests.factories import UserFactory
from tests.rulesapp.percentile.characters import HER_CLASS


def test_joanne_is_built_played_trained_and_printed_on_a_phone(new_page, sign_in, look):
    page = new_page(width=360)
    sign_in(page, UserFactory())
    purse, electronics = page.locator("#points"), page.locator("#entry")

    page.goto("/characters/new/?game=percentile")
    page.get_by_label("Your character's name").fill("Joanne")
    button(page, "Start blank").click()
    open_step(page, "Attributes")
    page.locator("#INT-score").fill("21")
    page.locator("#PCN-score").fill("14")
    expect(page.locator("#row-INT")).to_contain_text("INT can't be 21")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("PCN 14")
    # The box still holds what was refused, so the refusal outlasts the other box's saving.
    expect(page.get_by_text("INT can't be 21")).to_be_visible()
    page.locator("#INT-score").fill("12")
    open_step(page, "Weapons")

    panel = page.locator("#panel")
    find_in_picker(page, "point swords")
    for left in (97, 94):
        button(panel, "Raise Point swords to").click()
        expect(purse).to_contain_text(f"{left} xp left")
    panel.get_by_role("link", name="Point swords").first.click()
    page.get_by_label("Which weapon?").fill("epee")
    look(page)
    button(page, "Take the usual +8").click()
    expect(page.get_by_role("searchbox")).to_be_visible()
    find_in_picker(page, "epee")
    button(panel, "Raise Point swords: Epée to 60%").click()
    expect(purse).to_contain_text("90 xp left")
    find_in_picker(page, "Electronics")
    button(panel, "Raise Electronics to 8%").click()
    expect(purse).to_contain_text("88 xp left")
    # Quick taps on a stepper all count.
    button(panel, "Raise Electronics").evaluate("plus => { plus.click(); plus.click() }")
    expect(purse).to_contain_text("84 xp left")
    page.get_by_role("link", name="Done").click()
    open_step(page, "Review")
    button(page, "Finish, and lose 84").click()

    page.get_by_role("link", name="Play", exact=True).click()
    button(page.locator("#usual"), "Epée").click()
    page.get_by_label("Your own D100").fill("58")
    button(page, "Record it").click()
    expect(page.locator("#rolled")).to_contain_text("1 xp")

    page.goto(page.url.replace("/play/", "/build/skills/"))
    page.get_by_role("link", name="Train Electronics").click()
    page.get_by_label("Weeks").fill("8")
    page.get_by_label("Your D100 rolls").fill(" ".join(map(str, HER_CLASS)))
    button(page, "Use them").click()
    page.get_by_label("Your 3D4").fill("13")
    page.keyboard.press("Enter")
    expect(electronics.get_by_role("alert")).to_contain_text("3D4 gives 3 to 12")
    look(page)
    for die, rolled in (("3D4", "7"), ("D10", "6")):
        page.get_by_label(f"Your {die}", exact=True).fill(rolled)
        page.keyboard.press("Enter")
    expect(electronics.locator(".total")).to_have_text("37%")
    page.get_by_label("Target").fill("60")
    expect(electronics).to_contain_text("60% is about 5 raises, 10 xp.")

    page.get_by_role("link", name="Close").click()
    page.get_by_role("link", name="Sheet", exact=True).click()
    expect(button(page, "Electronics 37%")).to_be_visible()
    expect(button(page, "Epée 60%")).to_be_visible()
    look(page)
    page.locator("#print-menu summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Full sheet, A4 PDF").click()
    for paper in (download.value.path().read_bytes(), page.pdf()):
        assert all(word in text(paper) for word in ("Joanne", "37%", "60%"))

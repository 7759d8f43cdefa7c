from playwright.sync_api import expect

from tests.browser.pages import button, open_tab
from tests.characters.paper.reading import text
from tests.factories import UserFactory
from tests.rulesapp.percentile.characters import HER_CLASS


def test_joanne_is_built_played_trained_and_printed_on_a_phone(new_page, sign_in, look):
    page = new_page(width=360)
    sign_in(page, UserFactory())
    purse, electronics = page.locator("#purse"), page.locator("#row-skill-electronics")

    def find(words):
        page.get_by_role("searchbox").fill(words)
        expect(page.locator("#panel")).to_contain_text("1 found")

    page.goto("/characters/new/?game=percentile")
    page.get_by_label("Your character's name").fill("Joanne")
    button(page, "Start blank").click()
    open_tab(page, "Attributes")
    page.locator("#INT-score").fill("21")
    page.locator("#PCN-score").fill("14")
    expect(page.locator("#row-INT")).to_contain_text("INT can't be 21")
    page.keyboard.press("Enter")
    expect(page.locator("#attribute2")).to_contain_text("14")
    # The box still holds what was refused, so the refusal outlasts the other box's saving.
    expect(page.get_by_text("INT can't be 21")).to_be_visible()
    page.locator("#INT-score").fill("12")
    open_tab(page, "Weapons")

    find("epee")
    for left in (97, 94):
        button(page, "Raise Point swords by").click()
        expect(purse).to_contain_text(f"{left} xp left")
    page.get_by_text("Add a weapon").click()
    page.get_by_label("Which weapon?").fill("epee")
    look(page)
    button(page, "Take the expected +8").click()
    button(page, "Raise Point swords: Epée").click()
    expect(button(page, "Epée total 60%")).to_be_visible()
    find("Electronics")
    for left in (88, 86, 84):
        button(page, "Raise Electronics").click()
        expect(purse).to_contain_text(f"{left} xp left")
    open_tab(page, "Review")
    button(page, "Finish, and lose 84").click()

    page.get_by_role("link", name="Play", exact=True).click()
    button(page.locator("#usual"), "Epée").click()
    page.get_by_label("Your own D100").fill("58")
    button(page, "Record it").click()
    expect(page.locator("#rolled")).to_contain_text("1 xp")

    page.goto(page.url.replace("/play/", "/build/skills/?q=Electronics"))
    page.get_by_text("Train or plan").click()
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
    expect(button(page, "Electronics total 37%")).to_be_visible()
    page.get_by_label("Target").fill("60")
    expect(electronics).to_contain_text("60% is about 5 raises, 10 xp.")

    page.get_by_role("link", name="Sheet", exact=True).click()
    expect(button(page, "Electronics 1 xp 37%")).to_be_visible()
    expect(button(page, "Epée 30 + 30 · 1 xp 60%")).to_be_visible()
    look(page)
    page.locator("#print-menu summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Full sheet, A4 PDF").click()
    for paper in (download.value.path().read_bytes(), page.pdf()):
        assert all(word in text(paper) for word in ("Joanne", "37%", "60%"))

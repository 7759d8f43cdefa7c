from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.pages import button, open_tab
from tests.factories import PASSWORD, CharacterFactory
from tests.visitors import Visitor


@pytest.fixture
def building(new_page, sign_in):
    def open_builder(tab, character=None):
        character = character or CharacterFactory()
        page = new_page()
        sign_in(page, character.owner)
        page.goto(f"{character.get_absolute_url()}build/{tab}")
        return page, character

    return open_builder


def test_a_newcomer_goes_from_sign_up_to_print_on_a_phone(new_page, look):
    page = new_page(width=360)

    page.goto("/")
    look(page)
    page.get_by_role("link", name="Build a character").click()
    page.locator("[name=username]").fill("Bea Berg")
    page.locator("[name=password1]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Your character's name").fill("Ada Quill")
    look(page)
    button(page, "Start blank").click()

    page.get_by_label("Concept").fill("A ship's surgeon")
    look(page)
    page.evaluate("window.neverReloaded = true")
    open_tab(page, "Attributes")
    button(page, "Raise Smarts").click()
    expect(page.locator("#purse")).to_contain_text("45 CP left")
    look(page)

    search = page.get_by_role("searchbox")
    for hitch in ("Absent Minded", "Combat Paralysis", "One Eye"):
        search.fill(hitch)
        button(page, f"Take {hitch}").click()
    expect(page.locator("#row-hitch-one-eye")).to_contain_text("would bring your hitches to 9 CP")
    look(page)
    button(page, "Keep it for the story").click()
    expect(page.locator("#purse")).to_contain_text("9 taken, 8 counted")

    search.fill("Natural Healer")
    healer = page.locator("#row-talent-natural-healer")
    healer.get_by_text("Take it").click()
    healer.get_by_role("combobox").select_option("Surgery")
    look(page)
    button(healer, "Take").click()
    search.fill("Surgery")
    button(page, "Raise Surgery").click()
    button(page, "Surgery total 5").click()
    expect(page.locator("#explanation")).to_have_text(
        "Surgery 5 = Smarts 3 + level 1 + Natural Healer 1"
    )

    open_tab(page, "Review")
    look(page)
    assert page.evaluate("window.neverReloaded")
    button(page, "Finish, and lose 49 CP").click()
    expect(page).to_have_title("Ada Quill · Hitchpost")
    look(page)

    [paper] = PdfReader(BytesIO(page.pdf())).pages
    text = paper.extract_text()
    assert all(words in text for words in ("Ada Quill", "A ship's surgeon", "Surgery", "One Eye"))
    assert not any(words in text for words in ("Campaigns", "Level up", "ready to play"))


def test_the_focus_stays_and_the_total_is_announced(building):
    page, _ = building("attributes/")
    button(page, "Raise Agility").focus()
    for level, left in ((3, 45), (4, 40), (5, 35)):
        page.keyboard.press("Enter")
        expect(page.locator("#announcer")).to_contain_text(f"Agility {level}. {left} CP left")
        expect(page.locator("#attribute-agility-0-up")).to_be_focused()


def test_with_the_keyboard_open_the_total_shows_and_the_button_can_be_tapped(building):
    page, _ = building("boons/")
    contacts = page.locator("#row-boon-contacts")
    contacts.get_by_text("Take it").click()
    page.set_viewport_size({"width": 360, "height": 340})
    contacts.get_by_role("textbox").fill("A clerk")
    button(contacts, "Take").click()
    expect(page.locator("#purse")).to_contain_text("48 CP left")
    expect(page.locator("#purse")).to_be_in_viewport(ratio=1)


def test_a_failed_request_says_so_and_keeps_what_was_typed(building):
    page, character = building("boons/?q=contacts")
    contacts = page.locator("#row-boon-contacts")
    contacts.get_by_text("Take it").click()
    contacts.get_by_role("textbox").fill("A clerk")

    [session] = [c for c in page.context.cookies() if c["name"] == "sessionid"]
    page.context.clear_cookies(name="sessionid")
    button(contacts, "Take").click()
    expect(contacts.get_by_role("alert")).to_contain_text("signed out")

    page.context.add_cookies([session])
    button(contacts, "Take").click()
    expect(page.locator("#purse")).to_contain_text("48 CP left")
    assert Visitor(character.owner).level(character, "Contacts: A clerk") == 1


def test_a_change_from_elsewhere_arrives_without_disturbing_typing(building):
    page, character = building("boons/?q=contacts")
    contacts = page.locator("#row-boon-contacts")
    contacts.get_by_text("Take it").click()
    box = contacts.get_by_role("textbox").last
    box.press_sequentially("A co")
    Visitor(character.owner).take(character, "Contacts: A clerk")
    expect(contacts).to_contain_text("A clerk")
    page.keyboard.type("ok")
    expect(box).to_have_value("A cook")


def test_the_second_tab_is_told_and_keeps_its_text(building):
    first, character = building("concept/")
    second, _ = building("concept/", character)
    second.route("**/*?seen=*", lambda poll: poll.abort())
    first.get_by_label("Background").fill("Born on a moon.")
    expect(first.locator("#story-background")).to_contain_text("Saved")

    second.get_by_label("Background").press_sequentially("Born in a crate.")
    expect(second.get_by_role("alert")).to_contain_text("Born on a moon.")
    expect(second.get_by_label("Background")).to_have_value("Born in a crate.")
    button(second, "Keep mine").click()
    expect(first.get_by_label("Background")).to_have_value("Born in a crate.")


def test_a_double_click_does_not_take_a_boon_and_drop_it_again(building):
    page, character = building("boons/?q=voice")
    button(page, "Take Voice").click()
    button(page, "Drop Voice").dispatch_event("click", {"detail": 2})
    button(page, "CP left").click()
    open_tab(page, "Review")
    assert Visitor(character.owner).level(character, "Voice") == 1


def test_quick_taps_on_a_slow_connection_all_count(building):
    page, _ = building("skills/?q=stealth")
    page.evaluate(
        "for (const _ of [1, 2, 3]) document.getElementById('skill-stealth-0-up').click()"
    )
    expect(page.locator("#purse")).to_contain_text("47 CP left")


def test_unsent_text_comes_back_with_its_section(building):
    page, _ = building("boons/")
    contacts = page.locator("#row-boon-contacts")
    contacts.get_by_text("Take it").click()
    contacts.get_by_role("textbox").fill("A clerk")
    open_tab(page, "Skills")
    open_tab(page, "Boons")
    expect(contacts.get_by_role("textbox")).to_have_value("A clerk")
    expect(contacts.get_by_role("status")).to_contain_text("not saved yet")

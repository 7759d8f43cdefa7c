from io import BytesIO
from random import Random

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.pages import button, find_in_picker, open_step
from tests.factories import PASSWORD, CharacterFactory
from tests.visitors import Visitor

CONTACTS, WHO = "boons/?entry=boon:contacts", "Who is your contact?"


@pytest.fixture
def building(new_page, sign_in):
    def open_builder(step, character=None, **options):
        character = character or CharacterFactory()
        page = new_page(**options)
        sign_in(page, character.owner)
        page.goto(f"{character.get_absolute_url()}build/{step}")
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
    page.get_by_role("link", name="Next: Attributes").click()
    button(page, "Smarts 3").click()
    expect(page.locator("#points")).to_contain_text("45 CP left")
    look(page)

    open_step(page, "Hitches")
    for hitch in ("Absent Minded", "Combat Paralysis", "One Eye"):
        find_in_picker(page, hitch)
        button(page, f"Add {hitch}").click()
    expect(page.get_by_role("alert")).to_contain_text("would bring your hitches to 9 CP")
    look(page)
    button(page, "Keep it for the story").click()
    expect(page.locator("#points")).to_contain_text("9 of 8")

    find_in_picker(page, "Natural Healer")
    page.get_by_role("link", name="Add Natural Healer").click()
    page.locator("#entry").get_by_role("combobox").select_option("Surgery")
    look(page)
    button(page.locator("#entry"), "Add").click()
    expect(page.locator("#toasts")).to_contain_text("Added Natural Healer (Surgery).")
    expect(page.get_by_role("searchbox")).to_have_value("Natural Healer")
    find_in_picker(page, "Surgery")
    button(page, "Add Surgery").click()
    page.get_by_role("link", name="Surgery").filter(has_text="Total 5").click()
    expect(page.locator("#entry")).to_contain_text(
        "Surgery 5 = Smarts 3 + level 1 + Natural Healer 1"
    )
    page.get_by_role("link", name="Close").click()

    open_step(page, "Review")
    look(page)
    button(page, "Finish, and lose 49 CP").click()
    expect(page).to_have_title("Ada Quill · Hitchpost")
    look(page)

    [paper] = PdfReader(BytesIO(page.pdf())).pages
    text = paper.extract_text()
    assert all(words in text for words in ("Ada Quill", "A ship's surgeon", "Surgery", "One Eye"))
    assert not any(words in text for words in ("Campaigns", "Level up", "ready to play"))


def test_the_keyboard_sets_a_level_and_the_total_is_announced(building):
    page, _ = building("attributes/")
    button(page, "Might 2").focus()
    page.keyboard.press("Tab")
    for level, left in ((3, 45), (4, 40), (5, 35)):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        said = f"Agility {level}. 0 of 8 hitch CP, {left} CP left"
        expect(page.locator("#announcer")).to_contain_text(said)
        expect(button(page, f"Agility {level}")).to_be_focused()


@pytest.mark.parametrize("width", [360, 1280])
def test_back_closes_the_picker_and_a_reload_keeps_it(building, look, width):
    page, _ = building("skills/", width=width)
    panel, start = page.locator("#panel"), page.url
    page.locator("#add").click()
    page.get_by_role("link", name="Medicine").click()
    page.get_by_role("link", name="Surgery").click()
    expect(page.locator("#panel-title")).to_have_text("Surgery")
    look(page)
    page.go_back()
    expect(page.get_by_role("link", name="Surgery")).to_be_focused()
    page.reload()
    expect(page.get_by_role("link", name="Medicine")).to_have_attribute("aria-expanded", "true")
    look(page)
    page.go_back()
    expect(panel).to_be_hidden()

    page.locator("#add").click()
    panel.locator("a.what").first.click()
    expect(page.locator("#entry")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#add")).to_be_focused()
    assert page.url == start


def test_with_the_keyboard_open_the_total_shows_and_the_button_can_be_tapped(building):
    page, _ = building(CONTACTS)
    page.set_viewport_size({"width": 360, "height": 340})
    page.get_by_label(WHO).fill("A clerk")
    button(page, "Add 2 CP").click()
    expect(page.locator("#points")).to_contain_text("48 CP left")
    expect(page.locator("#points")).to_be_in_viewport(ratio=1)


def test_a_failed_request_says_so_and_keeps_what_was_typed(building):
    page, character = building(CONTACTS)
    page.get_by_label(WHO).fill("A clerk")

    [session] = [c for c in page.context.cookies() if c["name"] == "sessionid"]
    page.context.clear_cookies(name="sessionid")
    button(page, "Add 2 CP").click()
    expect(page.locator("#panel").get_by_role("alert")).to_contain_text("signed out")

    page.context.add_cookies([session])
    button(page, "Add 2 CP").click()
    expect(page.locator("#points")).to_contain_text("48 CP left")
    assert Visitor(character.owner).level(character, "Contacts: A clerk") == 1


def test_a_change_from_elsewhere_arrives_without_disturbing_typing(building):
    page, character = building(CONTACTS)
    box = page.locator("#new-boon-contacts-detail")
    box.press_sequentially("A co")
    Visitor(character.owner).take(character, "Contacts: A clerk")
    expect(page.locator("#entry")).to_contain_text("A clerk")
    page.keyboard.type("ok")
    expect(box).to_have_value("A cook")


def test_a_change_from_elsewhere_reaches_an_open_picker_and_moves_no_row(building):
    page, character = building("skills/?add=1")
    names = page.locator("#results .what > b")
    before = names.all_text_contents()
    assert "Dodge" in before
    Visitor(character.owner).take(character, "Dodge 3")
    expect(page.locator("#results .dot.on")).to_have_count(3)
    assert names.all_text_contents() == before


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
    button(page, "Add Voice").click()
    button(page.locator("#panel"), "Remove Voice").dispatch_event("click", {"detail": 2})
    page.get_by_role("link", name="Done").click()
    open_step(page, "Review")
    assert Visitor(character.owner).level(character, "Voice") == 1


def test_a_second_tap_on_add_buys_no_dot_that_came_under_it(building):
    page, character = building("skills/?q=stealth")
    box = button(page, "Add Stealth").bounding_box()
    spot = box["x"] + box["width"] - 20, box["y"] + 20
    page.mouse.click(*spot)
    expect(page.locator("#panel .dot.on")).to_have_count(1)
    expect(page.locator("#panel .dot.on")).to_be_focused()
    page.mouse.click(*spot)
    assert page.evaluate("outbox.changes.length") == 0
    assert Visitor(character.owner).level(character, "Stealth") == 1


def hold_posts(page):
    """Returns the list of the POSTs that wait. Each goes on when it is told to."""
    held = []
    page.route(
        "**/build/**", lambda r: held.append(r) if r.request.method == "POST" else r.continue_()
    )
    return held


def test_twenty_quick_taps_on_a_slow_line_show_at_once_and_end_right(building):
    skills, random = ["Climbing", "Dodge", "Stealth"], Random(0)
    character = CharacterFactory(takes=[f"{skill} 2" for skill in skills])
    page, _ = building("skills/", character, service_workers="block")
    held, wanted = hold_posts(page), {}

    def filled(skill):
        return page.get_by_role("toolbar", name=skill).locator(".on")

    for _ in range(20):
        skill, level = random.choice(skills), random.randint(1, 5)
        wanted[skill] = level
        button(page, f"{skill} {level}").click()
        assert filled(skill).count() == level
    for number in range(20):
        while len(held) <= number:
            page.wait_for_timeout(10)
        assert {skill: filled(skill).count() for skill in skills} == wanted
        held[number].continue_()
    page.wait_for_function("() => !outbox.changes.length")
    expect(page.locator("#points")).to_contain_text(f"{50 - sum(wanted.values())} CP left")
    assert {skill: filled(skill).count() for skill in skills} == wanted
    assert {skill: Visitor(character.owner).level(character, skill) for skill in skills} == wanted


def test_a_refusal_puts_the_dots_back_and_its_remedy_is_for_that_tap(building):
    character = CharacterFactory(takes=["Dodge 2", "Stealth"], xp=4)
    page, _ = building("skills/", character, service_workers="block")
    held, dodge = hold_posts(page), page.get_by_role("toolbar", name="Dodge").locator(".on")
    button(page, "Dodge 5").click()
    button(page, "Stealth 2").click()
    expect(dodge).to_have_count(5)
    page.unroute("**/build/**")
    expect(page.get_by_role("alert")).to_contain_text("Dodge 5 costs 12 XP, and there is 4")
    expect(dodge).to_have_count(2)
    expect(page.locator("#points")).to_contain_text("2 XP unspent")
    button(page, "Put it on my wish list").click()
    expect(page.locator(".outcome")).to_have_text("Dodge 5 is on your wish list.")
    assert len(held) == 1


def test_unsent_text_comes_back_with_its_entry(building):
    page, _ = building(CONTACTS)
    page.get_by_label(WHO).fill("A clerk")
    page.get_by_role("link", name="Close").click()
    find_in_picker(page, "contacts")
    page.get_by_role("link", name="Add Contacts").click()
    expect(page.get_by_label(WHO)).to_have_value("A clerk")
    expect(page.locator("#entry").get_by_role("status")).to_contain_text("not saved yet")


def test_a_picker_that_cannot_load_says_so(building):
    page, _ = building("skills/", service_workers="block")
    page.route("**/*add=1*", lambda route: route.abort())
    page.locator("#add").click()
    expect(page.locator("#panel").get_by_role("alert")).to_contain_text("did not load")
    button(page, "Close").click()
    expect(page.locator("#panel")).to_be_hidden()

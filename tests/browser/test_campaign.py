from playwright.sync_api import expect

from tests.browser.pages import button, find_in_picker, open_step
from tests.factories import CampaignFactory, CharacterFactory, UserFactory
from tests.visitors import Visitor

# The desk ignores a tap that comes too soon after someone else's change.
TIME_TO_LOOK = 900


def test_a_player_and_a_yarn_spinner_side_by_side(new_page, sign_in, look):
    campaign, user = CampaignFactory(name="Dock Nine"), UserFactory()
    character = CharacterFactory(owner=user, name="Ada", takes=["Contacts: Someone", "Curious"])
    player, spinner = new_page(width=360), new_page(width=1280, height=900, color_scheme="dark")
    sign_in(player, user)
    sign_in(spinner, campaign.spinner)

    spinner.goto(f"{campaign.get_absolute_url()}people/")
    player.goto(spinner.get_by_label("The invitation link").input_value())
    spinner.get_by_role("link", name="Desk").click()
    button(player, "Join").click()
    player.get_by_text("Bring one that you have", exact=True).click()
    look(player)
    player.get_by_role("link", name="Ada").click()
    button(player, "Join Dock Nine").click()
    player.get_by_role("link", name="Hand it in").click()
    button(player, "Hand it in").click()
    player.get_by_role("link", name="Build").click()
    open_step(player, "Boons")

    contact = spinner.locator(".item-card", has_text="Contacts")
    contact.get_by_role("textbox").fill("Who, exactly?")
    look(spinner)
    spinner.wait_for_timeout(TIME_TO_LOOK)
    button(contact, "Decline").click()

    expect(player.locator("#held")).to_contain_text("Who, exactly?")
    player.locator("#held").get_by_role("link", name="Contacts").click()
    player.get_by_label("Who is your contact?").fill("A dock clerk")
    button(player, "Save").click()

    expect(spinner.locator("#queue")).to_contain_text("A dock clerk")
    look(spinner)
    spinner.wait_for_timeout(TIME_TO_LOOK)
    button(spinner, "Approve all 2").click()
    expect(spinner.locator(".item-card")).to_have_count(0)
    button(spinner, "Approve the character").click()
    expect(spinner.locator("#queue")).to_contain_text("Nothing is waiting")
    expect(player.locator("#points")).to_contain_text("0 XP unspent")

    spinner.get_by_role("link", name="XP", exact=True).click()
    spinner.get_by_label("Reason").fill("First game")
    button(spinner, "Everyone in play").click()
    look(spinner)
    with spinner.expect_navigation():
        button(spinner, "Award XP").click()
    spinner.get_by_role("link", name="Roster", exact=True).click()
    spinner.get_by_label("Who has").fill("Voice")
    expect(spinner.locator("#roster")).to_contain_text("Nobody")

    expect(player.locator("#points")).to_contain_text("3 XP unspent")
    find_in_picker(player, "voice")
    button(player, "Add Voice, 1 XP").click()
    expect(spinner.locator("#roster")).to_contain_text("Ada")
    look(spinner)
    button(player.locator("#panel"), "Undo").click()
    expect(spinner.locator("#roster")).to_contain_text("Nobody")
    player.goto(f"{character.get_absolute_url()}history/")
    expect(player.locator("#history")).to_contain_text("Undid Voice")
    look(player)


def test_a_yarn_spinner_is_told_of_an_edit_and_keeps_their_comment(new_page, sign_in):
    campaign = CampaignFactory()
    character = CharacterFactory(campaign=campaign, takes=["Contacts: A clerk"])
    player, desk = Visitor(character.owner), new_page()
    player.hand_in(character)
    sign_in(desk, campaign.spinner)
    desk.goto(f"{campaign.get_absolute_url()}desk/")
    item = desk.locator(".item-card")
    item.get_by_role("textbox").fill("Harmless enough")

    player.take(character, "Contacts: The governor", was="A clerk")
    expect(item.get_by_role("alert")).to_contain_text("changed since it was first shown")
    expect(item.get_by_role("textbox")).to_have_value("Harmless enough")
    player.take(character, "Contacts: The governor 0")
    expect(desk.get_by_text("You had written: “Harmless enough”")).to_be_visible()

"""One month, from a game's award to the next game's pack, by the pages' own links and buttons."""

from datetime import timedelta

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models.nights import CheckIn
from tests.browser.pages import fits_the_screen
from tests.characters.paper.reading import text
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory


def tap(page, name):
    links, buttons = (page.get_by_role(role, name=name) for role in ("link", "button"))
    folds = page.locator("summary", has_text=name)
    links.or_(buttons).or_(folds).filter(visible=True).first.click()


def shows(page, words):
    expect(page.locator("main")).to_contain_text(words, use_inner_text=True)
    page.wait_for_load_state()
    assert fits_the_screen(page)


def test_two_players_and_two_staff_play_a_month(new_page, sign_in):
    campaign = CampaignFactory()
    home, today = campaign.get_absolute_url(), campaign.ruleset.today()
    played = campaign.games.create(title="Lights out", day=today - timedelta(days=3))
    campaign.games.create(title="The marshal", day=today + timedelta(days=25))
    takes = ["Influence: Underworld 1"]
    cast = [
        CharacterFactory(campaign=campaign, name=name, takes=takes, finished=True)
        for name in ("Ada", "Wen")
    ]
    CheckIn.objects.bulk_create(CheckIn(game=played, character=each) for each in cast)
    ada, wen, phone = (new_page(has_touch=True) for _ in range(3))
    desk = new_page(1280, 800)
    sign_in(ada, cast[0].owner)
    sign_in(wen, cast[1].owner)
    sign_in(phone, MemberFactory(campaign=campaign, staff=True).user)
    sign_in(desk, campaign.spinner)

    def start(page, *names):
        page.goto(home)
        for name in names:
            tap(page, name)
            page.wait_for_load_state()

    start(desk, "Award it", "Preview the award", "Award it")
    shows(desk, "Awarded.")
    tap(desk, "Open the downtime")
    shows(desk, "Move the deadline")

    for page, deed in ((ada, "I hide the clinic."), (wen, "I look for the clinic.")):
        start(page, "Go to downtime")
        page.get_by_role("listitem").filter(has_text="Underworld").get_by_role("link").click()
        page.get_by_label("What do you do").fill(deed)
        tap(page, "Hand it in")
        shows(page, "Handed in.")

    start(phone, "Answer 2 downtime actions", "Answer the next")
    shows(phone, "Also in Underworld")
    phone.get_by_role("textbox", name="Result").fill("Nobody finds it.")
    phone.get_by_label("Credits").fill("50")
    phone.get_by_label("Item").fill("A brass key")
    tap(phone, "Next action")
    expect(phone.locator("#action")).to_contain_text("Wen")
    phone.wait_for_load_state()
    phone.get_by_role("textbox", name="Result").fill("The trail is cold.")
    for name in ("Next action", "Preview the release", "Release 2 results"):
        tap(phone, name)
    shows(phone, "Released 2 results.")

    start(ada, "result to read")
    shows(ada, "$50 · A brass key")
    tap(ada, "Reply")
    ada.get_by_role("textbox", name="Reply").fill("Which door?")
    tap(ada, "Send")
    shows(ada, "not yet answered")
    start(desk, "Go to the desk")
    desk.get_by_label("Comment on Ada").fill("The pump room's.")
    tap(desk, "Send")
    shows(desk, "Nothing is waiting")
    start(ada, "wrote to Ada")
    shows(ada, "Nobody finds it.")
    shows(ada, "The pump room's.")

    # Neither is in the cast list, so the first payment needs the code on a sheet.
    ada.goto(reverse("campaign_character:check_paper", args=[cast[1].pk]))
    ada.get_by_label("Credits").fill("15")
    ada.get_by_role("button", name="Pay").click()
    shows(ada, "You paid Wen $15.")
    start(wen, "Ada paid Wen")
    shows(wen, "To let everyone find Wen by name")
    wen.locator("#names").get_by_role("link", name="Ada").click()
    shows(wen, "Pay Ada")

    start(ada, "Coming as Ada")
    shows(ada, "You are coming.")
    start(desk, "Print the sheets")
    with desk.expect_download(timeout=30_000) as download:
        tap(desk, "Make the game pack")
    printed = text(download.value.path().read_bytes())
    assert "Nobody finds it." in printed
    assert "The trail is cold." not in printed

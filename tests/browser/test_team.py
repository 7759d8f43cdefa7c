from playwright.sync_api import expect

from campaigns.models import Role
from tests.browser.pages import button, fits_the_screen
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory

ROWS = """nav => new Set(
    [...nav.children].filter(each => each.offsetWidth).map(each => each.offsetTop)
).size"""


def test_the_navigation_is_one_row_and_offers_each_page_once(new_page, sign_in):
    campaign = CampaignFactory()
    CharacterFactory.create_batch(10, campaign=campaign)
    campaign.characters.update(has_question=True, waiting_since="2026-03-07T00:00Z")
    for role in Role:
        page = new_page()
        sign_in(page, MemberFactory(campaign=campaign, role=role).user)
        page.goto(campaign.get_absolute_url())
        nav = page.get_by_role("navigation", name="Campaign")
        offered = nav.locator("> a").evaluate_all("links => links.map(link => link.pathname)")
        assert all(page.request.get(path).ok for path in offered), role
        nav.locator("details").evaluate("menu => menu.open = true")
        for width, text in ((320, 100), (360, 100), (800, 100), (1280, 100), (360, 200)):
            page.set_viewport_size({"width": width, "height": 640})
            page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
            assert nav.evaluate(ROWS) == 1, (role, width, text)
            assert nav.evaluate("nav => nav.scrollWidth <= nav.clientWidth"), (role, width, text)
            assert nav.get_by_role("link").count() == len(offered)


def test_a_locked_out_player_gets_back_in(new_page, sign_in, assert_accessible):
    campaign = CampaignFactory()
    bea = MemberFactory(campaign=campaign, name="Bea")
    staff, player = new_page(), new_page()
    sign_in(staff, campaign.spinner)
    staff.goto(f"{campaign.get_absolute_url()}people/")
    staff.locator(f"#person-{bea.pk} summary").click()
    campaign.members.filter(pk=bea.pk).update(name="Bea Ortiz")
    expect(staff.get_by_label("Name of Bea Ortiz")).to_have_value("Bea Ortiz")
    assert_accessible(staff)
    staff.get_by_role("link", name="Locked out?").click()
    button(staff, "Make a link").click()

    player.goto(staff.get_by_label("The password link", exact=True).input_value())
    assert_accessible(player)
    for box in player.locator("[type=password]").all():
        box.fill("a new passphrase")
    button(player, "Set password").click()
    expect(player.get_by_text("Your password was set on")).to_be_visible()

    assert_accessible(staff)
    staff.goto(f"{campaign.get_absolute_url()}team/log/")
    expect(staff.get_by_text("has now been used")).to_be_visible()
    assert_accessible(staff)
    assert fits_the_screen(staff)

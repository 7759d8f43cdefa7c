import re

from playwright.sync_api import expect

from tests.browser.pages import button
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok


def test_a_selection_outlasts_a_sort_paging_a_filter_and_a_poll(
    new_page, sign_in, look, monkeypatch
):
    monkeypatch.setattr("campaigns.roster.views.ROWS_ON_A_PAGE", 2)
    campaign = CampaignFactory()
    ada, bo, cy = (
        CharacterFactory(campaign=campaign, name=name, takes=["Surgery"], finished=True)
        for name in ("Ada", "Bo", "Cy")
    )
    page = new_page(width=360)
    sign_in(page, campaign.spinner)
    page.goto(f"{campaign.get_absolute_url()}roster/")
    page.get_by_text("Filters and columns").click()
    page.get_by_label("Column", exact=True).select_option(label="Surgery")
    button(page, "Add").click()
    page.locator("#sort-name").click()
    page.get_by_label("Select Ada").check()
    page.get_by_role("link", name="Next").click()
    page.get_by_label("Select Cy").check()
    ok(Visitor(campaign.spinner).award(campaign, 7, cy))
    expect(page.locator("td.xp")).to_have_text("7")
    expect(page.get_by_label("Select Cy")).to_be_checked()
    page.get_by_label("Name").fill("ada")
    expect(page.get_by_label("Select Ada")).to_be_checked()
    expect(page.locator("#selection")).to_contain_text("2 selected, 1 not shown")
    page.reload()
    expect(page.locator("[aria-sort]")).to_have_text("Name")
    expect(page.locator("[data-label=Surgery]")).to_have_text("1")
    look(page)

    button(page, "Award").click()
    for character in (ada, bo, cy):
        expect(page.locator(f".tick [value='{character.pk}']")).to_be_checked(
            checked=character != bo
        )
    page.go_back()
    button(page, "Print").click()
    # They are in order of player, and "user10" comes before "user8".
    whose = page.get_by_role("group", name="Whose sheets")
    expect(whose).to_contain_text(re.compile("Ada, Cy|Cy, Ada"))
    page.go_back()
    button(page, "Pay").click()
    expect(page.locator("#payees :checked")).to_have_count(2)
    page.go_back()
    button(page, "Clear").click()
    expect(page.get_by_label("Select Ada")).not_to_be_checked()
    page.goto(f"{campaign.get_absolute_url()}charts/")
    look(page)
    page.get_by_role("link", name="Surgery").click()
    expect(page.locator("#roster")).to_contain_text("3 characters")


def test_the_next_character_opens_and_a_take_is_seen(new_page, sign_in, look):
    campaign = CampaignFactory()
    # Bo's card is taller than the screen.
    takes = {"Ada": [], "Bo": ["Curious", "Contacts: A clerk", "Enemy: A marshal"], "Cy": []}
    ada, bo, cy = (CharacterFactory(campaign=campaign, name=n, takes=t) for n, t in takes.items())
    for character in (ada, bo, cy):
        Visitor(character.owner).hand_in(character)
    sam = Visitor(MemberFactory(campaign=campaign, staff=True, name="Sam").user)
    ok(sam.post(bo, "staff/take/"))
    page = new_page(width=360)
    sign_in(page, campaign.spinner)
    page.goto(f"{campaign.get_absolute_url()}desk/")
    is_open = page.locator(".desk-card[open] .who b")
    look(page)
    button(page, "Approve the character").click()
    expect(is_open).to_have_text("Cy")
    page.get_by_text("with Sam").click()
    page.get_by_label("Comment on Bo").fill("Half written")
    button(page, "Take over").click()
    expect(button(page, "Let go")).to_be_in_viewport()
    expect(is_open).to_have_text("Bo")
    expect(page.get_by_label("Comment on Bo")).to_have_value("Half written")


def test_payees_stay_ticked_through_a_search_and_not_after_the_payment(new_page, sign_in, look):
    campaign = CampaignFactory()
    cast = [
        CharacterFactory(campaign=campaign, name=name, finished=name != "Ed")
        for name in ("Ada", "Bo", "Cy", "Di", "Ed")
    ]
    page = new_page(width=360)
    sign_in(page, campaign.spinner)
    page.goto(f"{campaign.get_absolute_url()}roster/")
    for name in ("Ada", "Bo", "Ed"):
        page.get_by_label(f"Select {name}").check()
    button(page, "Pay").click()
    expect(page.get_by_text("1 of those selected is left out")).to_be_visible()
    page.get_by_role("checkbox", name="Cy").check()
    with page.expect_request("**/money/?name=Bo"):
        page.get_by_label("Player or character").fill("Bo")
    expect(page.locator("#payees label")).to_contain_text(["Bo", "Ada", "Cy"])
    expect(page.locator("#payees :checked")).to_have_count(3)
    page.get_by_role("checkbox", name="Bo").uncheck()
    look(page)
    page.locator("[name=amount]").fill("7")
    page.locator("[name=note]").fill("A job")
    button(page, "Pay").click()
    button(page, "Pay all 2").click()
    expect(page.get_by_text("You paid 2 characters $7 each.")).to_be_visible()
    assert [each.name for each in cast if each.marks.exists()] == ["Ada", "Cy"]
    expect(page.locator("#payees :checked")).to_have_count(0)

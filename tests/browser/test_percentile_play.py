from playwright.sync_api import expect

from tests.browser.pages import button, fits_the_screen
from tests.browser.test_play import HOLDS, SMALL_TARGETS, pick, until
from tests.characters.percentile.playing import load_dice
from tests.factories import CampaignFactory, PercentileCharacterFactory
from tests.rulesapp.percentile.characters import JOANNE


def type_die(page, label, face):
    page.get_by_label(label).fill(face)
    page.keyboard.press("Enter")


def test_an_evening_at_the_table(new_page, sign_in, assert_accessible, monkeypatch):
    campaign = CampaignFactory(game="percentile")
    joanne = PercentileCharacterFactory(campaign=campaign, skills=JOANNE, finished=True)
    player, gm = new_page(color_scheme="dark"), new_page(width=1280)
    sign_in(player, joanne.owner)
    sign_in(gm, campaign.spinner)
    player.goto(f"{joanne.get_absolute_url()}play/")
    gm.goto(f"{campaign.get_absolute_url()}table/")
    result, card = player.locator("#rolled"), player.locator("#roller")

    pick(player, "epee")
    player.get_by_label("In zero-G").check()
    expect(card).to_contain_text("can't fight in zero-G")
    player.get_by_label("In zero-G").uncheck()
    player.get_by_label("Hard 36%").check()
    type_die(player, "Your own D100", "03")
    type_die(player, "Roll the D100 again", "41")
    expect(player.get_by_label("Roll a D3")).to_be_visible()
    load_dice(monkeypatch, 2)
    button(player, "Roll the rest here").click()
    expect(result).to_contain_text("Perfect +3 xp")
    expect(card).to_contain_text("Only a perfect earns more xp today")
    expect(gm.locator("#recent")).to_contain_text("rolled 03 then 41, and 2 on D3")
    assert_accessible(player)
    assert fits_the_screen(player)
    assert player.evaluate(SMALL_TARGETS) == []

    button(gm, "On to day 2").click()
    expect(player.locator("#today")).to_contain_text("Day 2")
    expect(card).to_contain_text("Today's first success earns xp")
    load_dice(monkeypatch, 36, 9)
    button(player, "Roll dice").click()
    expect(result).to_contain_text("Success +1 xp Rolled 36. Point swords: Epée (Hard, 36%)")

    button(gm, "Roll unseen").click()
    expect(gm.locator("#unrevealed")).to_contain_text("rolled 09")
    assert_accessible(gm)

    until(player, HOLDS, "rolled 36")
    player.context.set_offline(True)
    player.reload()
    expect(player.locator("#signal")).to_contain_text("ago. You can see your chances; recording")
    pick(player, "epee")
    player.get_by_label("in a combat suit").check()
    expect(player.locator("#card-aim")).to_have_text("Succeeds on 20 or under")
    type_die(player, "Your own D100", "50")
    expect(player.locator("#typed")).to_contain_text("No answer yet")
    expect(player.get_by_label("Your own D100")).to_have_value("50")

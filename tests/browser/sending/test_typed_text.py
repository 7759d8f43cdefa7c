"""What is typed stays on the device until the server has it."""

from datetime import timedelta

import pytest
from django.utils.timezone import localdate
from playwright.sync_api import expect

from campaigns.nights.awarding import award_game
from tests.browser.pages import button
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    PercentileCharacterFactory,
    UserFactory,
)
from tests.visitors import Visitor, ok

STORY = "Born on a hauler, and never on time."
KEPT = "() => Object.values(localStorage).join()"


@pytest.fixture
def ada(transactional_db):
    return CharacterFactory(name="Ada Quill")


@pytest.fixture
def phone(phones, ada):
    return phones(ada.owner).open(ada, "build/concept/")


def stored(character):
    character.refresh_from_db()
    return character


def refuse_posts(page):
    page.route("**/story/", lambda route: route.abort())


def test_a_story_typed_with_no_signal_is_sent_when_the_signal_returns(phone, ada):
    page, part = phone.page, phone.page.locator("#story-background")
    page.context.set_offline(True)
    part.get_by_role("textbox").fill(STORY[:9])
    expect(part).to_contain_text("kept on this device")
    part.get_by_role("textbox").fill(STORY)
    page.context.set_offline(False)
    expect(part.locator(".saved")).to_have_text("Saved")
    assert stored(ada).background == STORY
    assert page.evaluate(KEPT) == ""


def test_it_outlasts_a_reload_at_the_first_keystroke(phone, ada):
    page = phone.page
    refuse_posts(page)
    page.get_by_label("Background").press("B")
    page.reload()
    expect(page.get_by_label("Background")).to_have_value("B")
    page.unroute_all()
    expect(page.locator("#story-background .saved")).to_have_text("Saved")
    assert stored(ada).background == "B"


def test_text_typed_after_a_lost_reply_follows_it_from_any_page(phone, ada):
    page = phone.page
    phone.lose_replies()
    page.get_by_label("Background").fill(STORY[:9])
    expect(page.locator(".outcome")).to_contain_text("No answer")
    page.get_by_label("Background").fill(STORY)
    page.get_by_role("link", name="Characters").click()
    phone.is_losing = False
    page.wait_for_function("() => localStorage.length === 0")
    assert stored(ada).background == STORY


def test_kept_text_never_replaces_what_was_written_elsewhere_meanwhile(phone, phones, ada):
    page = phone.page
    refuse_posts(page)
    page.get_by_label("Background").fill(STORY)
    page.goto("about:blank")
    laptop = phones(ada.owner).open(ada, "build/concept/").page
    laptop.get_by_label("Background").fill("Born in a crate.")
    expect(laptop.locator("#story-background .saved")).to_have_text("Saved")

    page.unroute_all()
    phone.open(ada, "build/concept/")
    expect(page.get_by_role("alert")).to_contain_text("Born in a crate.")
    expect(page.get_by_label("Background")).to_have_value(STORY)
    assert stored(ada).background == "Born in a crate."


def test_signing_out_clears_the_device(phone, ada):
    page = phone.open(ada, "build/boons/?entry=boon:contacts").page
    phone.fill(detail=STORY)
    assert STORY in page.evaluate(KEPT)
    page.get_by_label("All your characters").click()
    page.get_by_label("Account").click()
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert page.evaluate(KEPT) == ""


def test_the_next_person_to_sign_in_finds_nothing(phone, sign_in):
    refuse_posts(phone.page)
    phone.page.get_by_label("Background").fill(STORY)
    sign_in(phone.page, UserFactory())
    assert phone.open("/characters/").page.evaluate(KEPT) == ""


def test_a_password_is_never_kept(phone):
    phone.open("/accounts/data/").lose_replies()
    phone.button("Delete my account", password="not my password").click()
    expect(phone.page.locator(".outcome")).to_contain_text("No answer")
    assert "Delete my account" in phone.page.evaluate(KEPT)
    assert "not my password" not in phone.page.evaluate(KEPT)


def test_a_blank_name_is_not_called_saved(phone, ada):
    part = phone.page.locator("#story-name")
    part.get_by_role("textbox").fill("Ada")
    expect(part.locator(".saved")).to_have_text("Saved")
    part.get_by_role("textbox").fill("")
    expect(part.get_by_role("alert")).to_contain_text("A name is needed")
    expect(part.locator(".saved")).to_have_text("Not saved")
    assert stored(ada).name == "Ada"


def test_a_whole_page_form_comes_back_until_it_is_sent_or_discarded(phones):
    campaign = CampaignFactory()
    phone = phones(campaign.spinner).open(campaign, "games/new/")
    page = phone.page
    phone.fill(notes=STORY, day="2026-03-07")
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value(STORY)
    button(page, "Discard").click()
    expect(page.get_by_label("Notes")).to_have_value("")

    phone.go_on("Schedule it", notes=STORY, day="2026-03-07").open(campaign, "games/new/")
    expect(page.get_by_label("Notes")).to_have_value("")
    assert campaign.games.get().notes == STORY


def test_an_unseen_roll_being_filled_in_outlasts_a_poll(phones):
    campaign = CampaignFactory(game="percentile")
    jo, _ = PercentileCharacterFactory.create_batch(2, campaign=campaign, finished=True)
    page = phones(campaign.spinner).open(campaign, "table/").page
    form = page.locator(".unseen-roll").first
    form.get_by_text("Very hard").click()
    form.get_by_role("checkbox").first.uncheck()
    PercentileCharacterFactory(campaign=campaign, finished=True, name="A latecomer")
    expect(form).to_contain_text("A latecomer")
    ok(Visitor(campaign.spinner).award(campaign, 1, jo))
    with page.expect_response(lambda reply: "seen=" in reply.url and reply.status == 200):
        page.evaluate("poll()")
    expect(form.get_by_label("Very hard")).to_be_checked()
    expect(form.get_by_label(jo.name)).not_to_be_checked()


def test_the_reply_to_one_roll_does_not_reset_the_next(phones):
    campaign = CampaignFactory(game="percentile")
    PercentileCharacterFactory(campaign=campaign, finished=True)
    phone = phones(campaign.spinner).open(campaign, "table/")
    form = phone.page.locator(".unseen-roll").first
    phone.lose_replies()
    button(form, "Roll unseen").click()
    form.get_by_text("Very hard").click()
    phone.is_losing = False
    expect(form).to_contain_text("is saved")
    expect(form.get_by_label("Very hard")).to_be_checked()


def test_a_saved_form_does_not_come_back_though_it_had_gained_a_field(phones):
    campaign = CampaignFactory()
    CharacterFactory(campaign=campaign, finished=True)
    phone = phones(campaign.spinner).open(campaign, "xp/")
    phone.fill(reason="Cleaning up", characters=True)
    CharacterFactory(campaign=campaign, finished=True)
    phone.open(campaign, "xp/").go_on("Award")
    assert campaign.awards.count() == 1
    assert phone.page.evaluate(KEPT) == ""


def test_a_tick_on_a_preview_is_not_kept(phones):
    campaign = CampaignFactory()
    ada = CharacterFactory(campaign=campaign, finished=True)
    game = campaign.games.create(day=localdate() - timedelta(days=2))
    award_game(game, {ada.pk: 3}, by=None)
    phone = phones(campaign.spinner).open(campaign, "xp/")
    phone.go_on("Award", characters=True).fill(again=True)
    assert "again=" not in phone.page.evaluate(KEPT)


def test_a_reload_after_a_clash_shows_their_edit_beside_mine(phones):
    campaign = CampaignFactory()
    game = campaign.games.create(day=localdate(), place="The old hall")
    phone = phones(campaign.spinner).open(game, "edit/")
    phone.fill(notes=STORY)
    campaign.games.update(place="The new hall")
    phone.go_on("Save").fill(title="The heist")
    expect(phone.page.get_by_role("alert")).to_contain_text("Someone else changed")
    phone.page.reload()
    phone.go_on("Save")
    game = stored(game)
    assert (game.place, game.notes, game.title) == ("The new hall", STORY, "The heist")


def test_an_edit_that_was_taken_back_is_not_kept(phones):
    campaign = CampaignFactory()
    phone = phones(campaign.spinner).open(campaign, "games/new/")
    phone.fill(place="x")
    phone.fill(place="")
    assert phone.page.evaluate(KEPT) == ""


def test_a_refusal_goes_once_the_text_is_put_back_or_discarded(phone):
    page, name = phone.page, phone.page.get_by_label("Name")
    for put_right in (lambda: name.fill("Ada Quill"), button(page, "Discard mine").click):
        name.fill("")
        expect(page.get_by_role("alert")).to_be_visible()
        put_right()
        expect(page.get_by_role("alert")).to_have_count(0)
        expect(name).to_have_value("Ada Quill")


def test_back_from_a_preview_leads_to_the_step_before_as_it_was_left(phones):
    campaign = CampaignFactory()
    CharacterFactory(campaign=campaign, name="Ada Quill", finished=True)
    game = campaign.games.create(day=localdate() - timedelta(days=2))
    phone = phones(campaign.spinner).open(game, "upload/")
    phone.fill().locator("textarea").fill("Character\nAda Quill")
    phone.go_on("Read it").go_on("Preview the award")
    phone.page.go_back()
    phone.go_on("Preview the award").go_on("Award it")
    assert game.is_awarded

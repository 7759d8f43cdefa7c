"""A change is shown as saved, failed or not yet known, and whichever shows is true."""

import pytest
from playwright.sync_api import expect

from characters.play import records
from tests.browser.pages import button
from tests.factories import CharacterFactory, PercentileCharacterFactory


@pytest.fixture
def ada(transactional_db):
    return CharacterFactory(finished=True)


@pytest.fixture
def phone(phones, ada):
    phone = phones(ada.owner).open(ada, "play/")
    phone.button("Wounds", ".switcher").click()
    return phone


def marks(character):
    return list(character.marks.values_list("kind", "amount"))


def test_a_second_wound_on_purpose_counts_again(phone, ada):
    for left in ("3 of 4", "2 of 4"):
        button(phone.page, "Lose Hits").click()
        expect(phone.page.locator("#track-1")).to_contain_text(left)
    assert marks(ada) == [("wound", 1)] * 2


def test_the_page_finds_out_by_itself(phone, ada, look):
    phone.lose_replies()
    button(phone.page, "Lose Hits").click()
    expect(phone.page.locator(".outcome")).to_contain_text("No answer yet about “Lose Hits”")
    look(phone.page)
    phone.is_losing = False
    expect(phone.page.locator(".outcome")).to_have_text("“Lose Hits” is saved.")
    assert (len(phone.sent), marks(ada)) == (1, [("wound", 1)])


def test_a_later_page_finds_out_too(phone, ada, look):
    phone.lose_replies()
    button(phone.page, "Lose Hits").click()
    expect(phone.page.locator(".outcome")).to_contain_text("No answer")
    phone.open("/characters/").is_losing = False
    expect(phone.page.locator("#toasts")).to_contain_text("“Lose Hits” is saved.")
    look(phone.page)
    assert marks(ada) == [("wound", 1)]


def test_a_tap_from_another_day_is_reported_and_not_sent(phone, ada):
    page = phone.page
    page.route("**/mark/", lambda route: route.abort())
    button(page, "Lose Hits").click()
    expect(page.locator(".outcome")).to_contain_text("No answer")
    page.goto("about:blank")
    page.unroute_all()
    page.add_init_script("const now = Date.now; Date.now = () => now() + 24 * 60 * 60 * 1000")
    phone.open("/characters/")
    expect(page.get_by_role("alert")).to_contain_text("Lose Hits: It never reached the server")
    assert marks(ada) == []


@pytest.mark.parametrize("status", [200, 502])
def test_an_answer_from_something_in_between_settles_nothing(phone, ada, status):
    phone.page.route("**/mark/", lambda route: route.fulfill(status=status, body="Hello"), times=1)
    button(phone.page, "Lose Hits").click()
    expect(phone.page.locator(".outcome")).to_have_text("“Lose Hits” is saved.")
    assert marks(ada) == [("wound", 1)]


def test_a_fault_after_the_write_undoes_it_and_says_so(phone, ada, monkeypatch):
    def append_and_fail(additions, append=records.add_marks):
        append(additions)
        raise RuntimeError

    monkeypatch.setattr(records, "add_marks", append_and_fail)
    phone.button("Lose Hits", "#panel-wounds", amount="2").click()
    expect(phone.page.get_by_role("alert")).to_contain_text("fault, so this was not saved")
    expect(phone.page.get_by_label("How many")).to_have_value("2")
    assert marks(ada) == []


def test_changes_made_with_no_signal_arrive_in_order(phone, ada):
    page = phone.page
    page.context.set_offline(True)
    button(page, "Lose Hits").click()
    phone.button("More", ".switcher").click()
    phone.button("Receive", "#money", amount="7").click()
    expect(page.locator(".outcome.waiting")).to_have_count(2)
    page.context.set_offline(False)
    expect(page.locator(".outcome.good")).to_have_count(2)
    assert [kind for kind, _ in marks(ada) if kind != "opening"] == ["wound", "receive"]


def test_marked_damage_is_named_after_the_dial_has_moved(phone):
    page = phone.page
    phone.button("Fight", ".switcher").click()
    phone.button("Take damage", "#panel-fight").click()
    page.locator("#dial-0").fill("3")
    for die in ("action", "difficulty"):
        page.locator(f"#die-{die}").get_by_label("3").check(force=True)
    expect(page.locator("#result-verdict")).to_have_text("2 damage")
    phone.button("Lose Hits", "#result").click()
    expect(page.locator("#result-marked")).to_have_text("Marked: 2 Hits lost.")
    page.locator("#dial-0").fill("4")
    expect(page.locator("#result-verdict")).to_have_text("3 damage")
    expect(page.locator("#result-marked")).to_have_text("Marked: 2 Hits lost.")


def test_training_and_undoing_say_what_they_did_where_the_thumb_is(phones, look):
    jo = PercentileCharacterFactory(xp=5)
    phone = phones(jo.owner).open(jo, "build/skills/?entry=skill:swim")
    said = phone.page.locator(".outcome")
    phone.button("Use them for training", "[id$=-train]", rolled="1, 99").click()
    expect(said).to_contain_text("Trained Swim")
    expect(said).to_be_in_viewport(ratio=1)
    look(phone.page)
    phone.button("Put it on").click()
    phone.button("Undo", "#panel").click()
    expect(said).to_contain_text("Undone: Put 1 bonus xp on Swim")
    expect(phone.page.locator("#panel .latest")).to_have_count(0)
    expect(said).to_be_in_viewport(ratio=1)


def test_a_file_past_the_limit_is_refused_before_it_is_sent(phone, tmp_path):
    huge = tmp_path / "ada.json"
    huge.write_bytes(bytes(22 * 2**20))
    phone.open("/characters/import/").page.locator("[type=file]").set_input_files(huge)
    phone.button("Check the file").click()
    expect(phone.page.get_by_role("alert")).to_have_text(
        "“ada.json” is too large to send, at 22 MB."
    )


def test_with_no_signal_another_button_is_another_change_and_the_same_one_says_it_is_not(
    phone, ada
):
    page = phone.page
    page.context.set_offline(True)
    button(page, "Lose Hits").click()
    expect(page.locator(".outcome")).to_contain_text("No answer")
    button(page, "Lose Hits").click()
    button(page, "Lose Subdual").click()
    phone.button("Lose Hits", "#panel-wounds", amount="2").click()
    page.context.set_offline(False)
    expect(page.locator(".outcome.good")).to_have_count(3)
    expect(page.locator(".outcome").first).to_contain_text(
        "Tapping again meanwhile has added nothing"
    )
    assert marks(ada) == [("wound", 1), ("subdual", 1), ("wound", 2)]


def test_a_file_that_was_saved_again_after_it_was_chosen_is_asked_for_again(phone, tmp_path):
    file = tmp_path / "ada.json"
    file.write_text("{")
    phone.open("/characters/import/").page.locator("[type=file]").set_input_files(file)
    file.unlink()
    phone.button("Check the file").click()
    expect(phone.page.get_by_role("alert")).to_contain_text("Choose it again")

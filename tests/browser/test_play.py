import re
from itertools import product
from threading import Event

import pytest
from playwright.sync_api import expect

from campaigns.models.scenes import Scene
from characters.play import views
from rulesapp.jidian.play import hazards, money, wounds
from rulesapp.jidian.play.challenges import EVERY_ROLL, chance_in_words, resolve_roll
from tests.characters.play.helpers import equip, playing, url
from tests.factories import PASSWORD, CampaignFactory, CharacterFactory, UserFactory
from tests.rulesapp.jidian.play.table import damage

EVERY_SUM = """(cases) => cases.map(([total, difficulty, [action, against]]) => {
    const { tables } = roller.data;
    const outcome = sums.resolve(tables, { total, difficulty }, action, against);
    return [outcome.verdict, outcome.margin, outcome.successes, sums.damage(tables, outcome),
            sums.finance(tables, outcome), sums.odds(tables, { total, difficulty }).chance];
})"""
SIDES = "([id, cases]) => cases.map(([values, on]) => sums.sides(cards.get(id), values, [], on))"
SMALL_TARGETS = """
    [...document.querySelectorAll("main :is(button, summary, select, input:not(.tick input))")]
        .filter((el) => el.checkVisibility() && Math.min(el.offsetWidth, el.offsetHeight) < 44)
        .map((el) => el.outerHTML)
"""
KEPT = """async () => {
    const names = (await caches.keys()).filter((name) => name !== "no-signal");
    const opened = await Promise.all(names.map((name) => caches.open(name)));
    const held = await Promise.all(opened.map((cache) => cache.keys()));
    return held.flat().map((request) => new URL(request.url).pathname);
}"""
HOLDS = "async (text) => (await (await caches.match(location.pathname))?.text())?.includes(text)"


@pytest.fixture
def campaign(transactional_db):
    return CampaignFactory()


@pytest.fixture
def ada(campaign):
    takes = ["Might 3", "Guns: Pistol 4", "One Eye", "Insomnia", "Big Hero"]
    character = CharacterFactory(name="Ada", campaign=campaign, takes=takes, finished=True)
    bess = {"kind": "weapon", "name": "Bess", "skill": "guns: Pistol", "rating": 5}
    equip(character, bess)
    return character


@pytest.fixture
def open_play(new_page, sign_in, ada):
    def open_play(**options):
        page = new_page(**options)
        sign_in(page, ada.owner)
        page.goto(url(ada))
        return page

    return open_play


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, name):
    page.get_by_role("searchbox").fill(name)
    page.keyboard.press("Enter")


def throw(page, action, difficulty):
    page.get_by_role("group", name="Action Die").get_by_label(str(action)).check()
    page.get_by_role("group", name="Difficulty Die").get_by_label(str(difficulty)).check()


def until(page, script, argument=None):
    """Playwright's own waiting takes a promise for success."""
    for _ in range(200):
        if page.evaluate(script, argument):
            return
        page.wait_for_timeout(50)
    pytest.fail(f"Never came true: {script}")


def test_staff_see_a_wound_live_and_the_player_rolls_on_with_no_signal(
    open_play, new_page, sign_in, assert_accessible, campaign, ada
):
    scene = Scene.objects.create(campaign=campaign, name="Cargo bay")
    scene.cast.add(ada)
    staff = new_page(width=1280)
    sign_in(staff, campaign.spinner)
    staff.goto(scene.get_absolute_url())
    page = open_play()
    until(page, HOLDS, "Ada")

    tap(page, "Wounds")
    page.get_by_label("How many").fill("5")
    tap(page, "Lose Hits")
    expect(staff.locator(".track").first).to_contain_text("1 of 6")
    assert_accessible(staff)
    until(page, HOLDS, "Lost 5 Hits")

    page.context.set_offline(True)
    page.reload()
    expect(page.locator("#signal")).to_contain_text(re.compile("No signal. Last updated .* ago"))
    tap(page, "Wounds")
    tap(page, "Heal Hits")
    expect(page.locator("#panel-wounds")).to_contain_text("No answer yet about “Heal Hits”")
    tap(page, "Roll")
    pick(page, "guns pistol")
    expect(page.locator("#card-reasons")).to_have_text("Agility 2 + level 4 − wounds 3")
    expect(page.locator("#card-chance")).to_have_text("16.7%")
    tap(page, "Roll dice")
    expect(page.locator("#result")).to_contain_text(re.compile("success|failure", re.IGNORECASE))

    page.goto("/characters/?home-screen")
    expect(page).to_have_url(re.compile("/play/$"))
    page.context.set_offline(False)
    expect(page.locator("#signal")).to_be_hidden()
    expect(staff.locator(".track").first).to_contain_text("2 of 6")


def test_the_copy_opens_on_a_hanging_connection(open_play, monkeypatch):
    page = open_play()
    until(page, HOLDS, "Ada")
    release = Event()
    real = views.get_access
    monkeypatch.setattr(views, "get_access", lambda *args: release.wait(30) and real(*args))
    try:
        page.reload()
        expect(page.locator("#signal")).to_contain_text("No signal")
    finally:
        release.set()
    expect(page.locator("#signal")).to_be_hidden()


def test_only_the_play_screen_is_kept_and_only_for_its_reader(open_play, sign_in, ada):
    page = open_play()
    until(page, HOLDS, "Ada")
    page.goto(ada.get_absolute_url())
    assert [path for path in page.evaluate(KEPT) if not path.startswith("/static/")] == [url(ada)]

    sign_in(page, UserFactory())
    page.goto("/characters/")
    until(page, f"async () => !(await ({KEPT})()).length")

    sign_in(page, ada.owner)
    page.goto(url(ada))
    until(page, HOLDS, "Ada")
    page.goto("/characters/")
    page.get_by_label("Account").click()
    tap(page, "Sign out")
    page.get_by_role("link", name="Sign in").wait_for()
    until(page, f"async () => !(await ({KEPT})()).length")


def test_deleting_the_account_erases_the_copy(open_play):
    page = open_play()
    until(page, HOLDS, "Ada")
    page.goto("/accounts/data/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Your password").fill(PASSWORD)
    tap(page, "Delete my account")
    page.wait_for_url(lambda address: "/data/" not in address)
    until(page, f"async () => !(await ({KEPT})()).length")


def test_the_scripts_arithmetic_is_the_engines_over_all_36_rolls(open_play):
    page = open_play(service_workers="block")
    cases = list(product((-4, 0, 5, 14), (-2, 0, 3, 4, 6, 8, 20), EVERY_ROLL))
    expected = [
        [
            *(outcome := resolve_roll(*case)),
            outcome.successes,
            damage(*case),
            money.finance_result(outcome, 75),
            chance_in_words(case[0] - case[1]),
        ]
        for case in cases
    ]
    assert page.evaluate(EVERY_SUM, [[t, d, list(dice)] for t, d, dice in cases]) == expected

    falls = list(
        product((0, 14, 18, 151, 164, 999), ([], ["soft"], ["broken"], ["soft", "broken"]))
    )
    sides = page.evaluate(SIDES, ["harm:Fall", [[[feet, 2], on] for feet, on in falls]])
    assert [each["total"] for each in sides] == [
        hazards.fall_modifier(feet, **dict.fromkeys(on, True)) for feet, on in falls
    ]
    patients = list(product(range(12), range(6)))
    sides = page.evaluate(SIDES, ["heal:First Aid", [[list(each), []] for each in patients]])
    assert [s["difficulty"] for s in sides] == [wounds.first_aid_difficulty(*p) for p in patients]


def test_a_fight_over_plain_http(new_page, sign_in, assert_accessible, ada):
    page = new_page(color_scheme="dark")
    page.add_init_script(
        "delete Navigator.prototype.serviceWorker; delete window.caches;"
        "delete Crypto.prototype.randomUUID"
    )
    sign_in(page, ada.owner)
    page.goto(url(ada))
    pick(page, "bess")
    page.get_by_label("Slept badly").check()
    page.get_by_label("Attacking at range").check()
    page.get_by_text("Off hand, aiming, helpers").click()
    page.get_by_label("Aim 1 round").check()
    page.get_by_label("Aim 2 rounds").check()
    expect(page.locator("#card-total")).to_have_text("4")
    page.get_by_role("spinbutton", name="Their defense").fill("-1")
    expect(page.locator("#card-odds")).to_contain_text("whole number from 0")
    page.get_by_role("spinbutton", name="Their defense").fill("3")
    throw(page, 4, 3)
    assert_accessible(page)
    assert page.evaluate(SMALL_TARGETS) == []
    tap(page, "Roll damage")
    expect(page.locator("#card-reasons")).to_have_text("weapon 5 + hit by 2")
    throw(page, 2, 2)
    expect(page.locator("#result-verdict")).to_have_text("5 damage")

    page.go_back()
    expect(page.get_by_label("Slept badly")).to_be_checked()
    tap(page, "Spend a Hero Point")
    expect(page.locator("#result")).to_contain_text("Success, just for a Hero Point")
    expect(page.locator("#track-3")).to_contain_text("2 of 3")

    tap(page, "More")
    page.get_by_text("Falling", exact=True).click()
    page.get_by_role("button", name=re.compile("^Fall ")).click()
    page.get_by_role("spinbutton", name="Feet fallen").fill("21")
    throw(page, 1, 1)
    tap(page, "Lose Hits")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d left"))
    assert playing(ada).tally.body.hits == 0
    expect(page.locator("#result-verdict")).to_have_text("6 damage")


def test_the_rules_of_play_are_a_tap_away_and_read_as_one_column(open_play):
    page = open_play(width=1280, service_workers="block")
    tap(page, "More")
    page.get_by_role("link", name="The rules of play").click()
    first, second = (
        page.get_by_text(label).first.bounding_box() for label in ("Your side", "The other side")
    )
    assert first["x"] == second["x"]

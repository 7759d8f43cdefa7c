import pytest
from django.core.exceptions import NON_FIELD_ERRORS

from characters.builder.modes import Mode
from characters.jidian.builder.forms import ChoiceForm
from characters.jidian.builder.page import Builder
from characters.jidian.builder.tap_reading import wording_version
from characters.loading import load_character
from tests.characters.builder.panels import swapped
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok, refusal, words

pytestmark = pytest.mark.django_db


def draft(*takes):
    character = CharacterFactory(takes=takes)
    return Visitor(character.owner), character


@pytest.mark.parametrize(
    ("takes", "data", "code"),
    [
        (["Absent Minded", "Combat Paralysis"], {"kind": "hitch", "key": "one-eye"}, "hitch-cap"),
        (
            ["Might 5", "Agility 5", "Smarts 5", "Vigor 3"],
            {"kind": "skill", "key": "dodge"},
            "cp-overspent",
        ),
        (["Wealthy"], {"kind": "hitch", "key": "poor"}, "exclusive"),
        ([], {"kind": "skill", "key": "computer-hacking"}, "prerequisite"),
        (["Innumerate"], {"kind": "skill", "key": "physics"}, "forbidden-skill"),
        (["Physics"], {"kind": "hitch", "key": "innumerate"}, "forbidden-skill"),
        (["Vigor 0"], {"kind": "skill", "key": "carousing"}, "attribute-zero"),
        ([], {"kind": "attribute", "key": "Might", "level": 6}, "level-range"),
        ([], {"kind": "skill", "key": "guns"}, "specialty-missing"),
        ([], {"kind": "boon", "key": "contacts"}, "detail-missing"),
        ([], {"kind": "boon", "key": "influence", "detail": "Pirates"}, "detail-missing"),
        ([], {"kind": "boon", "key": "claim-to-hospitality", "detail": "Kin"}, "detail-missing"),
        ([], {"kind": "talent", "key": "natural-healer", "pick0": "dodge"}, "talent-picks"),
        (
            ["Guns: Pistol 3"],
            {"kind": "skill", "key": "guns", "detail": "pistol", "level": 1, "adding": 1},
            "duplicate",
        ),
    ],
)
def test_the_form_enforces_each_rule_of_creation(takes, data, code):
    character = CharacterFactory(takes=takes)
    form = ChoiceForm(data, loaded=load_character(character.pk, character.owner))
    assert form.has_error(NON_FIELD_ERRORS, code), form.errors


def test_the_form_refuses_a_talent_group_after_creation():
    character = CharacterFactory(xp=30)
    data = {"kind": "talent", "key": "scrapper"}
    form = ChoiceForm(data, loaded=load_character(character.pk, character.owner))
    assert form.has_error(NON_FIELD_ERRORS, "talent-after-creation")


def test_a_ninth_point_of_hitches_can_be_kept_for_the_story():
    player, character = draft("Absent Minded", "Combat Paralysis")
    assert "Keep it for the story" in refusal(player.tap(character, "One Eye"))
    ok(player.tap(character, "One Eye", remedy="story"))
    assert "9 taken, 8 counted" in player.read(character)
    for text in ("Gluttony", "Gluttony 0"):
        player.take(character, text)
        assert player.sheet(character).cp.left == 58


def test_a_swap_is_charged_as_quoted():
    player, character = draft("Comfortable")
    assert "Swap them: 2 CP" in refusal(player.tap(character, "Wealthy"))
    fragments = words(ok(player.tap(character, "Wealthy", remedy="swap", with_sheet="")))
    for page in (fragments, player.read(character, "build/boons/", with_sheet="")):
        assert "46 CP left" in page
        assert "$3,750" in page


def test_a_tap_sends_only_what_changed():
    player, character = draft("Stealth")
    response = player.tap(
        character, "Stealth 2", with_sheet="", seen=player.load(character).revision
    )
    parts = {"row-step-skill-stealth-0", "points", "sheet-skills", "sheet-accounts"}
    assert swapped(response) == {*parts, "announcer", "seen"}
    assert "Stealth 2. 0 of 8 hitch CP, 48 CP left" in words(response)


def test_a_tap_from_a_page_that_is_behind_asks_it_to_catch_up():
    player, character = draft()
    response = player.tap(character, "Stealth", seen="0-stale")
    assert response["HX-Trigger"] == "poll"
    assert "seen" not in swapped(response)


def test_sending_a_tap_twice_does_no_harm():
    player, character = draft()
    player.take(character, "Dodge 3", "Contacts: A clerk", adding=1)
    revision = player.load(character).revision
    player.take(character, "Dodge 3", "Contacts: A clerk", adding=1)
    assert (player.sheet(character).cp.left, player.load(character).revision) == (45, revision)


def test_taking_away_is_allowed_and_the_draft_then_lists_its_problem():
    player, character = draft("Carousing")
    player.take(character, "Vigor 0")
    assert "Carousing needs Vigor 1 or more" in player.read(character, "build/review/")
    assert "Carousing needs Vigor" in refusal(player.finish(character))


def test_a_lock_and_its_reason_show_before_the_tap():
    player, character = draft("Innumerate")
    assert "Innumerate rules out Physics" in player.read(character, "build/skills/", q="physics")


def test_a_dearer_price_than_the_one_shown_is_not_charged():
    player, character = draft()
    assert "now 5 CP" in refusal(player.tap(character, "Might 3", price=4))
    assert player.level(character, "Might") == 2


def test_a_tap_priced_in_cp_is_not_charged_in_xp():
    character = CharacterFactory(xp=10)
    assert "now cost XP" in refusal(Visitor(character.owner).tap(character, "Dodge", unit="CP"))


def test_changing_the_level_keeps_the_detail_and_the_note():
    player, character = draft()
    player.take(character, "Flashbacks: The fire", note="Only at night")
    ok(player.post(character, "build/hitches/", kind="hitch", key="flashbacks", level=2))
    entry = player.entry(character, "Flashbacks")
    assert (entry.level, entry.detail, entry.note) == (2, "The fire", "Only at night")


def test_rewording_a_contact_keeps_one_contact():
    player, character = draft("Contacts: A clerk")
    player.take(character, "Contacts: A dock clerk", was="A clerk")
    assert [held.entry.detail for held in player.sheet(character).boons] == ["A dock clerk"]


def test_a_specialty_and_a_pick_can_be_typed_freely():
    player, character = draft()
    player.take(character, "Guns", detail=" Blunderbuss ")
    ok(player.tap(character, "Green Thumb", pick0="*", other0="artist: bonsai"))
    totals = {line.name: (line.level, line.bonus) for line in player.sheet(character).skills}
    assert (totals["Guns: Blunderbuss"], totals["Artist: bonsai"]) == ((1, 0), (0, 1))


def test_a_mistyped_pick_suggests_the_nearest_skill():
    player, character = draft()
    response = player.tap(character, "Green Thumb", pick0="*", other0="Cookng")
    assert "Did you mean Cooking?" in refusal(response)


def test_claim_to_hospitality_is_priced_by_its_answers_and_not_by_the_level_sent():
    player, character = draft()
    asked = {
        "kind": "boon",
        "key": "claim-to-hospitality",
        "pick0": "Very wealthy",
        "pick1": "Small",
    }
    assert player.read(character, "build/boons/", quote="", **asked) == "4 CP"
    ok(player.post(character, "build/boons/", **asked, detail="Shepherds", level=1))
    assert player.sheet(character).cp.left == 46


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"kind": "award", "level": 5},
        {"kind": "skill", "key": "nonsense"},
        {"kind": "attribute", "key": "might"},
        {"kind": "skill", "key": "dodge", "level": "many"},
        {"kind": "skill", "key": "dodge", "level": -1},
        {"kind": "skill", "key": "dodge", "level": 9, "quote": "1"},
        {"kind": "skill", "key": "dodge", "quote": "1,x"},
        {"kind": "skill", "key": "dodge", "level": 10**30},
        {"kind": "skill", "key": "dodge", "detail": "Left"},
        {"kind": "skill", "key": "guns", "detail": "x" * 61},
        {"kind": "skill", "key": "guns", "detail": " ... ", "adding": 1},
        {"kind": "boon", "key": "contacts", "detail": "x" * 201},
        {"kind": "boon", "key": "voice", "level": 2},
        {"kind": "boon", "key": "voice", "remedy": "magic"},
        {"kind": "boon", "key": "claim-to-hospitality", "detail": "Kin", "pick0": "Rich"},
        {"kind": "talent", "key": "scrapper", "pick0": "dodge"},
        {"kind": "talent", "key": "green-thumb", "pick0": "*"},
        {"kind": "extra_hitches", "level": 7},
    ],
)
@pytest.mark.parametrize("xp", [0, 30])
def test_a_hand_made_post_is_refused_and_changes_nothing(data, xp):
    character = CharacterFactory(xp=xp)
    player = Visitor(character.owner)
    before = player.load(character).build
    assert refusal(player.post(character, "build/skills/", **data))
    assert player.load(character).build == before


@pytest.mark.parametrize("mode", [Mode.BUILD, Mode.SPEND, Mode.PLAN])
@pytest.mark.parametrize("xp", [0, 30])
def test_every_section_shows_typed_markup_as_text(mode, xp):
    markup = "<b>x</b>"
    takes = [f"Contacts: {markup}", f"Games: {markup}", f"Code of Honor: {markup}", "Gunslinger"]
    character = CharacterFactory(name=markup, concept=markup, gear=markup, takes=takes, xp=xp)
    player, panels = (
        Visitor(character.owner),
        ["entry=boon:contacts", f"entry=skill:games:{markup}"],
    )
    paths = [f"{step.name}/" for step in Builder.STEPS]
    for path in (*paths, *(f"skills/?{query}" for query in (*panels, f"q={markup}"))):
        page = ok(player.get(character, f"{mode}/{path}")).text
        assert markup not in page
        assert "&lt;b&gt;x&lt;/b&gt;" in page


def test_an_edit_from_a_stale_tab_neither_overwrites_nor_doubles():
    player, character = draft("Contacts: A clerk")
    stale = {
        "was": "A clerk",
        "based_on": wording_version(player.entry(character, "Contacts: A clerk")),
    }
    player.take(character, "Contacts: A clerk", note="First tab", **stale)
    assert "Keep mine" in refusal(
        player.tap(character, "Contacts: A clerk", note="Second", **stale)
    )
    player.take(character, "Contacts: A cook", was="A clerk")
    assert "somewhere else" in refusal(player.tap(character, "Contacts: A porter", **stale))
    assert [(b.entry.detail, b.entry.note) for b in player.sheet(character).boons] == [
        ("A cook", "First tab")
    ]


@pytest.mark.parametrize(("xp", "step"), [(0, "concept"), (5, "skills")])
def test_the_builders_own_address_leads_to_a_step(xp, step):
    character = CharacterFactory(xp=xp)
    assert Visitor(character.owner).get(character, "build/").url.endswith(f"/build/{step}/")

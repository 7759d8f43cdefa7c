"""Exceptions, refunds and withdrawn entries, through the pages."""

import pytest

from characters.paper.codes import paper_code
from rulesapp.engine.waivers import waivers_in_force
from tests.campaigns.rules.changing import brew
from tests.characters.builder.panels import listed, panel
from tests.characters.paper.reading import text
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal, remedy, words

HACKING = "prerequisite:skill:computer-hacking"
WITHDRAWN = {"withdrawn": True}
LUCK = {"name": "Luck", "summary": "Made up.", "levels": [{"cp": 4}]}
CHEAP_HERO = {"boon": {"big-hero": {"levels": [{"cp": 2}]}}}


@pytest.fixture
def wen(campaign, player):
    return CharacterFactory(campaign=campaign, owner=player.user, takes=["Big Hero"], xp=10)


def tickets(spinner, campaign):
    return [t for each in spinner.get(campaign, "refunds/").context["owed"] for t in each.refunds]


def test_an_exception_shows_with_its_reason_until_it_is_ended(spinner, player, wen):
    refusal(player.tap(wen, "Computer Hacking"))
    code = paper_code(player.load(wen))
    for _ in range(2):
        ok(spinner.post(wen, "staff/exceptions/", rule=HACKING, reason="Taught by <b>Mr. U</b>"))
    assert paper_code(player.load(wen)) != code
    player.take(wen, "Computer Hacking")
    shown = "Computer Hacking without Computer Operations. Taught by <b>Mr. U</b>"
    assert "<b>Mr. U" not in player.get(wen).text
    assert shown in player.read(wen)
    for paper in ("sheet.pdf", "card.pdf"):
        assert shown in " ".join(text(player.get(wen, paper).getvalue()).split())

    [waiver] = waivers_in_force(player.load(wen).build)
    for _ in range(2):
        ok(spinner.post(wen, f"staff/exceptions/{waiver.id}/end/"))
    history = player.read(wen, "history/")
    assert (history.count("Exception made: "), history.count("Exception ended: ")) == (1, 1)
    assert shown not in player.read(wen)
    assert player.level(wen, "Computer Hacking") == 1


def test_an_exception_needs_a_known_rule_and_a_reason(spinner, wen):
    assert "Reason" in refusal(spinner.post(wen, "staff/exceptions/", rule=HACKING))
    assert "gone" in refusal(spinner.post(wen, "staff/exceptions/", rule="all", reason="Why not"))


def test_the_rules_that_a_character_breaks_are_offered_first(campaign, spinner, wen):
    brew(campaign, {"boon": {"big-hero": WITHDRAWN}})
    choices = spinner.get(wen, "staff/").context["waiver_form"].fields["rule"].choices
    assert choices[1] == (
        "It breaks these now",
        [("withdrawn:boon:big-hero", "Big Hero, though it is withdrawn")],
    )


def test_by_an_exception_the_builder_sells_a_talent_group(spinner, player, wen):
    assert "Talents" not in player.read(wen, "build/skills/")
    ok(spinner.post(wen, "staff/exceptions/", rule="talent-after-creation", reason="Schooling"))
    assert "Talents" in player.read(wen, "build/skills/")
    assert 'name="pick0"' in panel(player, wen, entry="talent:green-thumb").text
    ok(player.tap(wen, "Green Thumb", "Riding", at="build/talents/"))
    assert "Asked for Green Thumb" in player.read(wen, "build/review/") + player.read(
        wen, "history/"
    )
    assert "Green Thumb" in spinner.read(wen, "staff/")
    ok(spinner.decide(wen, "Green Thumb"))
    assert "Bought Green Thumb (Riding)" in player.read(wen, "history/")


def test_the_builder_offers_nothing_withdrawn_and_lets_a_draft_drop_it(campaign, player):
    draft = CharacterFactory(campaign=campaign, owner=player.user, takes=["Voice"])
    gone = {"boon": {"voice": WITHDRAWN, "toughness": WITHDRAWN}, "skill": {"surgery": WITHDRAWN}}
    brew(campaign, gone | {"sphere": {"underworld": WITHDRAWN}})
    assert "row-step-boon-voice" in player.get(draft, "build/boons/").text
    for query in ("toughness", "surgery", "underworld"):
        assert not [ref for ref in listed(panel(player, draft, q=query)) if query in ref.lower()]
    assert 'value="Underworld"' not in panel(player, draft, entry="boon:influence").text
    assert 'value="surgery"' not in panel(player, draft, entry="talent:natural-healer").text
    assert "Voice has been withdrawn" in refusal(player.finish(draft))
    assert "row-step-boon-voice" in ok(player.tap(draft, "Voice 0", at="build/boons/")).text
    player.hand_in(draft)


def test_every_page_opens_for_one_who_holds_more_than_the_rules_now_allow(campaign, spinner):
    takes = ["Dodge 4", "Guns: Pistol", "Toughness 2", "Secret: A", "Secret: B", "Voice"]
    wen = CharacterFactory(campaign=campaign, takes=takes, xp=5)
    campaign.ruleset.house_rules = {"skill_cp": [1], "skill_xp": [1], "xp_cap": 2, "hitch_cap": 0}
    campaign.ruleset.save()
    needs = {"effects": [{"type": "requires", "boons": ["charisma"]}]}
    boons = {"toughness": {"levels": [{"cp": 2}], "effects": []}, "voice": needs}
    brew(campaign, {"boon": boons, "hitch": {"secret": {"repeatable": False}}})
    player = Visitor(wen.owner)
    tabs = ("attributes", "boons", "hitches", "talents", "skills", "review")
    for path in ("", "play/", "history/", "sheet.pdf", *(f"build/{tab}/" for tab in tabs)):
        assert player.get(wen, path).status_code == 200
    assert "Voice needs Charisma" in spinner.read(wen, "staff/")
    player.take(wen, "Stealth")
    assert [player.level(wen, name) for name in ("Dodge", "Toughness", "Stealth")] == [4, 2, 1]


def test_every_archetype_starts_under_hostile_rules(campaign, player):
    campaign.ruleset.house_rules = {"starting_cp": 10, "skill_cp": [1], "skill_xp": [1]}
    campaign.ruleset.save()
    brew(campaign, {"skill": {"piloting": WITHDRAWN, "physician": {"requires": ["riding"]}}})
    page = player.get(campaign, "characters/new/")
    assert "have to change it" in words(page)
    for start in page.context["form"].starting_points:
        ok(player.post(campaign, "characters/new/", start=start.key))
    for character in campaign.characters:
        assert "CP over budget" in player.read(character, "build/review/")
        assert not character.entries.filter(key="piloting").exists()
    assert campaign.characters.count() > 5


def test_so_does_every_percentile_one(db):
    rules = {"initial_xp": 1, "attribute_range": [17, 18]}
    campaign = CampaignFactory(game="percentile", house_rules=rules)
    brew(campaign, {"skill": {"dodge": WITHDRAWN, "pistols": {"base": 99}}})
    gm = Visitor(campaign.spinner)
    for start in gm.get(campaign, "characters/new/").context["form"].starting_points:
        ok(gm.post(campaign, "characters/new/", start=start.key))
    reviews = [gm.read(character, "build/review/") for character in campaign.characters]
    in_range = [page for page in reviews if "attributes run from 17 to 18" not in page]
    assert len(reviews) > len(in_range) == 1  # the blank sheet


def test_staff_refund_some_and_nobody_is_paid_twice(campaign, spinner, player, wen):
    ada = CharacterFactory(campaign=campaign, name="Ada", takes=["Big Hero"], xp=1)
    CharacterFactory(campaign=campaign, name="A draft", takes=["Big Hero"])
    assert "Nobody is owed" in spinner.read(campaign, "refunds/")
    brew(campaign, CHEAP_HERO)
    _, wens = tickets(spinner, campaign)
    for _ in range(2):
        ok(spinner.post(campaign, "refunds/pay/", refunds=[wens], reason="Errata"))
    assert (spinner.sheet(wen).xp.unspent, spinner.sheet(ada).xp.unspent) == (13, 1)
    assert "Refunded 3 XP for Big Hero, which cost 5 CP and is now 2 Errata" in player.read(
        wen, "history/"
    )
    assert "already refunded" in spinner.read(campaign, "refunds/")
    assert len(tickets(spinner, campaign)) == 1
    assert "Tick at least one" in refusal(spinner.post(campaign, "refunds/pay/"))


def test_the_cap_takes_part_of_a_refund_only_once_staff_have_been_told(campaign, spinner):
    full = CharacterFactory(campaign=campaign, name="Ada", takes=["Big Hero"], xp=29)
    brew(campaign, CHEAP_HERO)
    asked = spinner.post(campaign, "refunds/pay/", refunds=tickets(spinner, campaign))
    assert "Ada would lose 2 of 3" in refusal(asked)
    assert spinner.sheet(full).xp.unspent == 29
    sent = {"refunds": tickets(spinner, campaign), **remedy(asked)}
    ok(spinner.post(campaign, "refunds/pay/", **sent))
    assert (spinner.sheet(full).xp.unspent, spinner.sheet(full).xp.forfeited) == (30, 2)


def test_the_percentile_builder_gives_the_range_that_an_exception_allows(db):
    campaign = CampaignFactory(game="percentile")
    draft = PercentileCharacterFactory(campaign=campaign)
    waiver = {"rule": "attribute-range:STR", "reason": "A heavy world"}
    ok(Visitor(campaign.spinner).post(draft, "staff/exceptions/", **waiver))
    page = Visitor(draft.owner).read(draft, "build/attributes/")
    assert "3 to 18 (house rule). By an exception, STR runs from 1 to 100." in page

import pytest

from campaigns.review.snapshots import changes_between, character_version
from characters.forms import fingerprint, item_version
from characters.models import State
from tests.factories import CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal


@pytest.fixture
def submitted(campaign, player):
    takes = ["Contacts: A clerk", "Contacts: A cook", "Phobias: Spiders", "Dodge 2"]
    character = CharacterFactory(campaign=campaign, owner=player.user, takes=takes, name="Ada")
    player.hand_in(character)
    return character


def approve_all(spinner, character):
    shown = [f"{e.id}:{item_version(e)}" for e in spinner.load(character).build.waiting]
    return spinner.post(character, "staff/items/", shown=shown)


def badges(visitor):
    waiting = visitor.client.get("/characters/").context["waiting"]
    return waiting.for_player, waiting.for_staff


def test_a_character_is_approved_once_nothing_waits(campaign, spinner, player, submitted):
    assert "Provisional" in player.read(submitted)
    assert "still waiting" in refusal(spinner.verdict(submitted))
    ok(approve_all(spinner, submitted))
    ok(spinner.verdict(submitted))
    assert player.load(submitted).character.state == State.APPROVED
    assert "Provisional" not in player.read(submitted)
    assert "Nothing is waiting" in spinner.read(campaign, "desk/")


def test_an_illegal_character_cannot_be_approved(spinner, player, submitted):
    ok(approve_all(spinner, submitted))
    player.take(submitted, "Agility 0")
    assert "Dodge needs Agility" in refusal(spinner.verdict(submitted))


def test_a_declined_contact_gives_back_its_cp_and_the_player_can_answer(
    campaign, spinner, player, submitted
):
    assert "comment" in refusal(spinner.decide(submitted, "Contacts: A cook", "decline"))
    ok(spinner.decide(submitted, "Contacts: A cook", "decline", text="Which kitchen?"))
    page = player.read(submitted, "build/boons/")
    assert "47 CP left" in page
    assert "Which kitchen?" in page

    cook = player.entry(submitted, "Contacts: A cook")
    ok(player.post(submitted, "comment/", entry=cook.id, text="The noodle bar's."))
    desk = spinner.read(campaign, "desk/")
    assert "The noodle bar's." in desk
    assert "47 CP are unspent" in desk


def test_staff_set_a_staff_priced_level(spinner, player, submitted):
    ok(spinner.decide(submitted, "Phobias: Spiders", level=3))
    assert player.sheet(submitted).cp.from_hitches == 3
    assert "isn't for staff" in refusal(spinner.decide(submitted, "Contacts: A cook", level=2))


def test_editing_an_approved_item_asks_again(spinner, player, submitted):
    ok(approve_all(spinner, submitted))
    player.take(submitted, "Contacts: The governor", was="A clerk")
    assert [entry.detail for entry in player.load(submitted).build.waiting] == ["The governor"]


def test_a_decision_applies_only_to_the_item_as_shown(spinner, player, submitted):
    shown = spinner.load(submitted).build.waiting
    player.take(submitted, "Contacts: The governor", was="A clerk")
    player.take(submitted, "Contacts: A cook 0")
    assert "has edited" in refusal(spinner.decide(submitted, shown[0]))
    assert "has dropped" in refusal(spinner.decide(submitted, shown[1]))
    stale = [f"{entry.id}:{item_version(entry)}" for entry in reversed(shown)]
    assert refusal(spinner.post(submitted, "staff/items/", shown=stale))
    assert len(player.load(submitted).build.waiting) == 2


def test_the_second_yarn_spinner_is_told_who_decided(campaign, spinner, submitted):
    second = Visitor(MemberFactory(campaign=campaign, staff=True).user)
    shown = second.entry(submitted, "Contacts: A clerk")
    ok(spinner.decide(submitted, shown))
    told = refusal(second.decide(submitted, shown, "decline", text="No"))
    assert f"already been approved, by {spinner.user.username}" in told


def test_a_verdict_applies_only_to_the_character_as_shown(spinner, player, submitted):
    ok(approve_all(spinner, submitted))
    shown = character_version(spinner.load(submitted))
    player.take(submitted, "Big Damn Hero")
    assert "has changed" in refusal(spinner.verdict(submitted, version=shown))


def test_a_resubmission_shows_only_what_changed(campaign, spinner, player, submitted):
    ok(approve_all(spinner, submitted))
    ok(spinner.verdict(submitted, "decline", text="More skills, please."))
    assert "More skills, please." in player.read(submitted, "build/review/")
    player.take(submitted, "Dodge 3", "Stealth")
    ok(player.post(submitted, "story/", part="concept", text="A thief", based_on=fingerprint("")))
    player.hand_in(submitted)
    desk = spinner.read(campaign, "desk/")
    for change in ("Dodge 2 is now Dodge 3", "Added: Stealth 1", "Concept: A thief"):
        assert change in desk
    assert "Might 2" not in desk


def test_each_side_has_a_badge_for_what_waits_for_it(spinner, player, submitted):
    assert (badges(player), badges(spinner)) == ((0, 0), (0, 1))
    ok(spinner.verdict(submitted, "decline", text="Not yet."))
    assert (badges(player), badges(spinner)) == ((1, 0), (0, 0))


def test_the_desk_is_oldest_first(campaign, spinner):
    characters = [CharacterFactory(campaign=campaign, name=name) for name in ("Ash", "Bo", "Cy")]
    for character in reversed(characters):
        Visitor(character.owner).hand_in(character)
    cards = spinner.get(campaign, "desk/").context["cards"]
    assert [card.loaded.character.name for card in cards] == ["Cy", "Bo", "Ash"]


def test_a_request_in_play_reserves_its_xp_and_leaves_the_sheet_in_play(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user, takes=["Curious"], xp=5)
    player.take(character, "Contacts: A clerk", "Curious 0", "Dodge")
    assert "4 more reserved" in refusal(player.tap(character, "Stealth"))
    loaded = player.load(character)
    assert (loaded.character.state, loaded.sheet.boons) == (State.APPROVED, [])

    ok(spinner.decide(character, "Contacts: A clerk"))
    ok(spinner.decide(character, "Curious", "decline", text="Play it out first."))
    xp = player.sheet(character).xp
    assert (xp.unspent, xp.reserved, player.level(character, "Contacts: A clerk")) == (2, 0, 1)


def test_rewording_a_bought_boon_waits_for_staff(campaign, spinner, player):
    takes = ["Reputation: Dockhands 3"]
    character = CharacterFactory(campaign=campaign, owner=player.user, takes=takes, finished=True)
    player.take(character, "Reputation: Senators 3", was="Dockhands")
    assert player.level(character, "Reputation: Senators") == 0
    ok(spinner.decide(character, "Reputation: Senators"))
    assert [held.entry.detail for held in player.sheet(character).boons] == ["Senators"]


def test_a_retired_character_is_frozen_until_staff_bring_it_back(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user, xp=5)
    ok(player.post(character, "campaign/retire/"))
    assert "retired" in refusal(player.tap(character, "Dodge"))
    ok(spinner.post(character, "staff/retired/", **{"return": 1}))
    player.take(character, "Dodge")
    assert player.level(character, "Dodge") == 1


def test_staff_can_reconsider_a_drafts_item(campaign, spinner, submitted):
    ok(spinner.decide(submitted, "Contacts: A cook"))
    assert "Already decided: 1" in spinner.read(campaign, "desk/")
    cook = spinner.entry(submitted, "Contacts: A cook")
    ok(spinner.post(submitted, f"staff/items/{cook.id}/reconsider/"))
    ok(spinner.decide(submitted, "Contacts: A cook", "decline", text="On second thoughts"))
    assert spinner.sheet(submitted).cp.left == 47


def test_a_request_declined_in_play_shows_why_in_the_history(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user, xp=5)
    player.take(character, "Contacts: The governor")
    ok(spinner.decide(character, "Contacts: The governor", "decline", text="Too grand."))
    assert "Too grand. Answer" in player.read(character, "history/")


def test_a_hitch_gained_in_play_cannot_be_undone(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user, xp=5)
    player.take(character, "Enemy: A marshal")
    ok(spinner.decide(character, "Enemy: A marshal"))
    enemy = player.entry(character, "Enemy: A marshal")
    assert "latest purchase" in refusal(player.post(character, f"history/{enemy.id}/undo/"))


def test_the_desk_has_further_pages(campaign, spinner):
    for character in CharacterFactory.create_batch(9, campaign=campaign):
        Visitor(character.owner).hand_in(character)
    assert character.name in spinner.read(campaign, "desk/", page=2)


def test_a_long_text_is_shown_only_around_its_change():
    old, new = (f"{'a' * 500} {word} {'z' * 500}" for word in ("moon", "star"))
    [change] = changes_between(
        {"background": ["Background", old]}, {"background": ["Background", new]}
    )
    assert change.after == f"…{'a' * 79} star {'z' * 79}…"

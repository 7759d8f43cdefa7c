"""What is added to either sheet during a rebuild is carried over, or listed before approval."""

import pytest

from campaigns.models import Role
from campaigns.review.snapshots import character_version
from characters.forms import fingerprint
from characters.play.records import record_of
from tests.campaigns.corrections import test_rebuilds
from tests.campaigns.corrections.test_rebuilds import approve
from tests.campaigns.percentile.test_table import roll_unseen, settle
from tests.characters.percentile.playing import load_dice, skill_xp
from tests.characters.transfer.files import export_file, import_file
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal


@pytest.fixture
def old(campaign, player):
    story = {"notes": "Owes Badger.", "concept": "A pilot"}
    return CharacterFactory(campaign=campaign, owner=player.user, takes=["Amnesia"], xp=5, **story)


def rebuilt(spinner, old):
    new = test_rebuilds.grant_rebuild(spinner, old)
    for item in spinner.load(new).build.waiting:
        ok(spinner.decide(new, item))
    return new


def write(visitor, character, part, text):
    based_on = fingerprint(getattr(visitor.load(character).character, part))
    ok(visitor.post(character, "story/", part=part, text=text, based_on=based_on))


def grant(spinner, character, text):
    ok(spinner.tap(character, text, at="adjust/boons/", reason="For valour"))


def settle_secret(spinner, character, text, how):
    ok(spinner.post(character, f"staff/secrets/{spinner.entry(character, text).id}/", **{how: 1}))


def secrets(spinner, character):
    return sorted(entry.detail for entry in spinner.load(character).hidden)


def listed(spinner, campaign):
    """What the desk says will come over, and what will not."""
    page = spinner.read(campaign, "desk/").partition("This is a rebuild")[2]
    carried, _, left = page.partition("These stay behind")
    return carried, left


def test_a_granted_boon_comes_over_and_a_granted_level_is_listed(campaign, spinner, player, old):
    new = rebuilt(spinner, old)
    player.hand_in(new)
    shown = character_version(spinner.load(new))
    ok(spinner.award(campaign, 3, old))
    assert character_version(spinner.load(new)) == shown
    grant(spinner, old, "Voice")
    grant(spinner, old, "Dodge")
    player.take(old, "Contacts: A cook")
    assert "has changed" in refusal(spinner.verdict(new, version=shown))
    carried, left = listed(spinner, campaign)
    assert "Voice" in carried
    assert all(words in left for words in ("Dodge", "For valour", "A cook"))
    ok(spinner.verdict(new))
    assert [player.level(new, name) for name in ("Voice", "Dodge")] == [1, 0]
    assert player.sheet(new).xp.unspent == 8
    assert player.level(import_file(player, export_file(player, new)), "Voice") == 1


def test_a_grant_that_clashes_with_the_rebuild_is_listed(campaign, spinner, player, old):
    new = rebuilt(spinner, old)
    grant(spinner, old, "Comfortable")
    player.take(new, "Wealthy")
    player.hand_in(new)
    assert "Comfortable" in listed(spinner, campaign)[1]
    ok(spinner.verdict(new))
    assert [player.level(new, name) for name in ("Wealthy", "Comfortable")] == [1, 0]


@pytest.mark.parametrize("by_its_player", [False, True])
@pytest.mark.parametrize("on", ["old", "new"])
@pytest.mark.parametrize("how", ["reveal", "drop"])
def test_secrets_follow_what_was_done_on_either_sheet(
    campaign, spinner, player, old, how, on, by_its_player
):
    ok(spinner.hide(old, "Enemy: Okoro"))
    new = rebuilt(spinner, old)
    sheet = old if on == "old" else new
    settle_secret(spinner, sheet, "Enemy: Okoro", how)
    ok(spinner.hide(sheet, "Enemy: Niska"))
    player.hand_in(new)
    if by_its_player:
        campaign.members.filter(user=player.user).update(role=Role.STAFF)
        # Only the campaign's one member of staff may approve their own character.
        campaign.members.filter(user=spinner.user).update(role=Role.PLAYER)
        assert "Niska" not in player.read(campaign, "desk/")
    ok((player if by_its_player else spinner).verdict(new))
    campaign.members.filter(user=spinner.user).update(role=Role.OWNER)
    assert secrets(spinner, new) == ["Niska"]
    assert player.level(new, "Enemy: Okoro") == (how == "reveal")
    assert "Niska" not in player.read(new, "history/")


def test_a_secret_is_listed_if_the_rebuild_has_no_amnesia(campaign, spinner, player, old):
    new = rebuilt(spinner, old)
    player.take(new, "Amnesia 0")
    ok(spinner.hide(old, "Enemy: Marshal Okoro"))
    player.hand_in(new)
    assert "Marshal Okoro" in listed(spinner, campaign)[1]
    ok(spinner.verdict(new))
    assert (secrets(spinner, old), secrets(spinner, new)) == (["Marshal Okoro"], [])


def test_the_story_has_the_edits_of_both_sheets(campaign, spinner, player, old):
    new = rebuilt(spinner, old)
    ok(player.post(old, "play/kit/", kind="thing", name="A rope"))
    write(player, old, "notes", "Owes Badger. Paid half.")
    write(player, new, "notes", "Owes Badger dearly.")
    write(player, old, "concept", "A smuggler")
    write(player, new, "concept", "A medic")
    player.hand_in(new)
    assert "Concept, which was edited on both" in listed(spinner, campaign)[1]
    ok(spinner.verdict(new))
    new.refresh_from_db()
    assert (new.gear, new.concept) == ("A rope", "A medic")
    assert new.notes == "Owes Badger dearly.\n\nPaid half."


def test_talk_notes_exceptions_marks_and_kit_of_both_are_on_the_new_sheet(
    campaign, spinner, player, old
):
    new = rebuilt(spinner, old)
    for sheet, word in ((old, "Before"), (new, "After")):
        ok(player.post(sheet, "comment/", text=f"{word}?"))
        ok(spinner.post(sheet, "staff/notes/", text=f"{word}!"))
        ok(player.post(sheet, "play/mark/", kind="wound", amount=len(word)))
        ok(player.post(sheet, "play/kit/", kind="armor", name=word, rating=1))
    rule = "prerequisite:skill:computer-hacking"
    ok(spinner.post(old, "staff/exceptions/", rule=rule, reason="Self-taught"))
    ok(approve(spinner, player, new))
    page, record = spinner.read(new, "staff/"), record_of(new)
    assert all(text in page for text in ("Before?", "After?", "Before!", "After!", "Self-taught"))
    marks = [(mark.kind, mark.amount) for mark in record.marks]
    assert marks == [("wound", 6), ("opening", 750), ("wound", 5)]
    assert sorted(map(str, record.kit)) == ["After", "Before"]
    assert spinner.read(campaign, "desk/").count("not yet answered") == 2


def test_an_unseen_roll_is_revealed_on_the_new_sheet_alone(db, monkeypatch):
    campaign = CampaignFactory(game="percentile")
    old = PercentileCharacterFactory(campaign=campaign, finished=True)
    gm, player = Visitor(campaign.spinner), Visitor(old.owner)
    new = rebuilt(gm, old)
    load_dice(monkeypatch, 7)
    ok(roll_unseen(gm, campaign, old))
    ok(approve(gm, player, new))
    assert gm.load(old).hidden == ()
    ok(settle(gm, new, *gm.load(new).hidden))
    assert skill_xp(player, new, "Spot hidden") == 1


def test_a_replaced_sheet_never_comes_back_into_play(campaign, spinner, player, old):
    new = rebuilt(spinner, old)
    ok(approve(spinner, player, new))
    for _ in ("the rebuild is here", "it has left"):
        assert "exist twice" in refusal(spinner.post(old, "staff/retired/", **{"return": 1}))
        ok(player.post(new, "campaign/leave/"))
    ok(player.post(old, "campaign/leave/"))
    assert "has replaced this" in refusal(player.post(old, f"campaign/join/{campaign.slug}/"))


def test_a_question_outlasts_a_rebuild_that_is_called_off(campaign, spinner, player, old):
    ok(player.post(rebuilt(spinner, old), "comment/", text="May I keep my ship?"))
    ok(spinner.post(old, "staff/rebuild/call-off/"))
    assert "May I keep my ship?" in spinner.read(campaign, "desk/")

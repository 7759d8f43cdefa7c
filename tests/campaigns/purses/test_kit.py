import pytest

from campaigns.review.snapshots import character_version
from characters.jidian.archetypes import archetypes
from characters.jidian.play.arms import ArmorForm
from characters.kit.changes import add_to_kit
from characters.kit.things import things_in
from characters.limits import MOST_THINGS
from characters.play.equipment import equipped_sheet
from tests.campaigns.purses.steps import GUN, VEST, add, decide, hand_over, loaded
from tests.characters.paper.reading import text, without_spaces
from tests.characters.play.helpers import playing
from tests.characters.transfer.files import export_file, import_file
from tests.factories import CampaignFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal


def soak(character):
    return equipped_sheet(loaded(character)).stats.soak.value


def edit(character, row, item):
    row.refresh_from_db()
    version = ArmorForm(None, sheet=None, item=row.item).version
    ok(character.player.post(character, f"play/kit/{row.pk}/", **item, based_on=version))
    row.refresh_from_db()


def test_armor_counts_only_once_approved_and_an_edit_asks_again(campaign, spinner, ada):
    vest = add(ada, VEST)
    assert (soak(ada), playing(ada).arms) == (2, [])
    assert "Armor +3, worn" in spinner.read(campaign, "desk/")
    assert decide(ada.player, vest).status_code == 403
    ok(decide(spinner, vest))
    assert soak(ada) == 5
    edit(ada, vest, VEST | {"worn": ""})
    assert vest.counts
    edit(ada, vest, VEST | {"rating": 9})
    assert soak(ada) == 2
    vest.item = VEST
    assert "has edited Vest" in refusal(decide(spinner, vest))


def test_a_declined_weapon_leaves_the_desk_and_the_sheet_with_its_reason(campaign, spinner, ada):
    gun = add(ada, GUN)
    assert "Write a comment" in refusal(decide(spinner, gun, "decline"))
    ok(decide(spinner, gun, "decline", text="Too big"))
    assert "Bess" not in spinner.read(campaign, "desk/") + ada.player.read(ada)
    assert "Too big" in ada.player.read(ada, "kit/")


def test_an_item_is_handed_over_once_with_what_staff_decided(campaign, spinner, ada, bo):
    vest, gun = add(ada, VEST, by=spinner), add(ada, GUN)
    for row in (vest, gun):
        ok(hand_over(ada, bo, row))
    assert "no longer in the kit" in refusal(hand_over(ada, bo, gun))
    assert [(str(row), row.counts) for row in bo.kit.all()] == [("Vest", True), ("Bess", False)]
    assert (ada.kit.count(), soak(bo), campaign.news.filter(character=bo).count()) == (0, 2, 2)


def test_an_item_stays_with_its_giver_if_the_other_kit_is_full(ada, bo):
    add_to_kit(bo, things_in("Rope\n" * MOST_THINGS))
    rope = add(ada, {"kind": "thing", "name": "Rope"})
    assert "won't fit the kit of Bo Marsh" in refusal(hand_over(ada, bo, rope))
    assert ada.kit.get() == rope


def test_a_ready_made_is_equipped_and_approved_with_the_kit_that_staff_saw(
    campaign, spinner, player
):
    ok(player.post(campaign, "characters/new/", start="gun-hand"))
    hand = campaign.characters.get()
    assert (hand.gear, soak(hand)) == (archetypes()["gun-hand"].gear, 4)
    player.hand_in(hand)
    for entry in player.load(hand).build.waiting:
        ok(spinner.decide(hand, entry))
    assert "Revolver (Guns: Pistol, damage 4)" in spinner.read(campaign, "desk/")
    shown = character_version(spinner.load(hand))
    add(hand, GUN, by=player)
    assert "Look again" in refusal(spinner.verdict(hand, version=shown))
    ok(spinner.verdict(hand))
    assert (len(playing(hand).arms), soak(hand)) == (4, 5)


def test_outside_a_campaign_nothing_waits(spinner, ada):
    add(ada, VEST)
    ok(ada.player.post(ada, "campaign/leave/"))
    add(ada, VEST)
    assert soak(ada) == 8


@pytest.mark.django_db
def test_the_percentile_game_hands_over_and_exports_its_things_but_has_no_purse():
    campaign = CampaignFactory(game="percentile")
    jo, al = PercentileCharacterFactory.create_batch(2, campaign=campaign, xp=1, gear="Epée\nRope")
    player = Visitor(jo.owner)
    ok(hand_over(jo, al, jo.kit.last(), by=player))
    assert "no purse" in refusal(player.post(jo, f"give/{al.pk}/money/", amount=1))
    assert "Kit Epée" in player.read(jo)
    assert "$" not in player.read(jo, "purse/") + player.read(jo, f"give/{al.pk}/")
    other = Visitor(al.owner)
    assert import_file(other, export_file(other, al)).gear == "Epée\nRope\nRope"


def test_paper_shows_the_balance_and_the_kit(ada):
    add(ada, GUN)
    add(ada, {"kind": "thing", "name": "A rope\nA lamp"})
    ok(ada.player.post(ada, "play/mark/", kind="pay", amount=8))
    printed = without_spaces(text(ada.player.get(ada, "sheet.pdf")))
    for words in ("$742", "Bess Guns: Pistol, damage 4 not yet approved", "A rope · A lamp"):
        assert without_spaces(words) in printed

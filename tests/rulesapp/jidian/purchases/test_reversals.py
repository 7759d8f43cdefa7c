"""A player's undo and staff's reversals."""

import pytest

from rulesapp.jidian.purchases.reversals import undoable_entry
from tests.rulesapp.jidian.characters import parse_entry, veteran
from tests.rulesapp.standins import refused


@pytest.mark.parametrize(
    "purchase",
    ["Stealth", "Agility 3", "Big Damn Hero", "Curious 0", parse_entry("Ally: Bo", was="Jo")],
)
def test_undo_brings_back_both_the_sheet_and_the_xp(purchase):
    before = veteran("Big Hero", "Curious", "Ally: Jo")
    after = before.buy(purchase).undo()
    assert after.sheet.held.entries == before.sheet.held.entries
    assert after.sheet.xp == before.sheet.xp
    assert len(after.build.history) == len(before.build.history) + 2


def test_undo_can_go_back_several_purchases_but_not_into_an_award():
    character = veteran().buy("Dodge 1", "Dodge 2").undo().undo()
    assert (character.level("Dodge"), character.sheet.xp.unspent) == (0, 30)
    assert undoable_entry(character.build) is None


@pytest.mark.parametrize(
    ("step", "argument"), [("award", 3), ("buy", "Dodge"), ("grant", "Voice"), ("buy", "Ally: Jo")]
)
def test_a_purchase_cannot_be_undone_once_something_follows(step, argument):
    character = veteran(reviewed=True).buy("Stealth")
    with refused("not-latest"):
        getattr(character, step)(argument).undo(character.last)


def test_a_player_cannot_undo_a_grant():
    assert undoable_entry(veteran().grant("Curious").build) is None


def test_a_hitch_gained_in_play_can_be_undone_unless_staff_agreed_to_it():
    assert veteran().buy("Curious").undo().level("Curious") == 0
    asked = veteran(reviewed=True).buy("Curious")
    agreed = asked.approve(asked.last)
    with refused("not-latest"):
        agreed.undo(agreed.last)


def test_an_entry_is_taken_back_once():
    character = veteran().buy("Stealth")
    undone = character.undo()
    with refused("not-latest"):
        undone.undo(character.last)
    for entry in (character.last, undone.last):
        with refused("settled"):
            undone.reverse(entry)


def test_a_refund_meets_the_cap():
    character = veteran().buy("Big Hero").award(3)
    character = character.reverse(character.entry("Big Hero"))
    xp = character.sheet.xp
    assert (xp.unspent, xp.forfeited, xp.spent, character.stat("hero_points")) == (30, 3, 0, 1)


def test_reversing_an_award_takes_back_only_what_was_credited():
    character = veteran(xp=29).award(3)
    assert character.reverse(character.last).sheet.xp.unspent == 29


@pytest.mark.parametrize("purchase", ["Voice", "Ally: Jo"])
def test_an_award_that_is_spent_or_reserved_cannot_be_reversed(purchase):
    character = veteran(xp=3, reviewed=True)
    with refused("xp-overspent", f"spent on “Bought {purchase.partition(':')[0]}"):
        character.buy(purchase).reverse(character.last)


@pytest.mark.parametrize(
    ("held", "first", "later", "saying"),
    [
        ([], "Dodge 1", "Dodge 2", "“Raised Dodge to 2” came later"),
        ([], "Big Hero", "Big Damn Hero", "“Bought Big Damn Hero” came later"),
        ([], "Ally: Jo", parse_entry("Ally: Bo", was="Jo"), "came later"),
        ([], "Computer Operations", "Computer Hacking", "Computer Hacking needs"),
        (["Innumerate"], "Innumerate 0", "Physics", "Innumerate rules out Physics"),
        (["Vigor 0"], "Vigor 1", "Carousing", "Carousing needs Vigor"),
    ],
)
def test_a_reversal_says_what_depends_on_it(held, first, later, saying):
    character = veteran(*held).buy(first)
    entry = character.last
    character = character.buy(later)
    with refused("depended-on", saying):
        character.reverse(entry)
    assert character.undo().reverse(entry).sheet.xp.unspent == 30


def test_a_reversal_may_not_clash_with_a_waiting_request():
    character = veteran("Physics", reviewed=True).grant("Physics 0")
    with refused("depended-on"):
        character.buy("Innumerate").reverse(character.last)

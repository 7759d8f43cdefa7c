"""Awards, the cap and a veteran's opening pool."""

import pytest

from rulesapp.jidian.game import ENGINE
from rulesapp.jidian.purchases.reversals import undoable_entry
from tests.rulesapp.jidian.characters import draft, veteran
from tests.rulesapp.standins import refused


def account(character):
    xp = character.sheet.xp
    return xp.awarded, xp.forfeited, xp.spent, xp.unspent


def test_3_xp_to_a_holder_of_29_forfeits_2():
    character = veteran(xp=29)
    assert character.sheet.xp.at_risk == 2
    assert account(character.award(3)) == (32, 2, 0, 30)


def test_spending_makes_room_under_the_cap():
    balance = veteran(xp=31).buy("Big Hero").award(3).sheet.xp.balance
    assert (balance.value, balance.reasons) == (28, "awarded 34 − spent 5 − lost to the cap 1")


def test_a_campaign_can_change_the_cap_and_the_usual_award():
    character = veteran(xp=45, xp_cap=40, attendance_xp=5)
    assert (character.sheet.xp.unspent, character.sheet.xp.at_risk) == (40, 5)


def test_a_lowered_cap_takes_nothing_away_and_lets_nothing_in():
    assert account(veteran().under(xp_cap=10).award(3)) == (33, 3, 0, 30)


def test_a_negative_award_is_refused():
    with refused("xp-overspent", "can't be negative"):
        veteran().award(-1)


@pytest.fixture
def from_paper():
    return draft().opening_pool(80).buy("Agility 3", "Agility 4")


def test_an_opening_pool_is_spent_in_a_draft_outside_the_cap(from_paper):
    xp = from_paper.sheet.xp
    assert (xp.opening, xp.unspent, xp.forfeited, from_paper.level("Agility")) == (45, 0, 0, 4)
    assert from_paper.sheet.cp.left == 50


def test_the_rest_of_the_pool_meets_the_cap_at_the_finish(from_paper):
    character = from_paper.finish()
    assert account(character) == (80, 15, 35, 30)
    assert character.sheet.xp.opening == 0


def test_the_pool_can_be_corrected_down_to_what_is_spent(from_paper):
    assert from_paper.opening_pool(35).sheet.xp.opening == 0
    assert from_paper.opening_pool(80).build == from_paper.build
    with refused("xp-overspent", "less than the 35 already spent"):
        from_paper.opening_pool(34)


def test_cp_choices_are_closed_until_the_pools_purchases_are_undone(from_paper):
    with refused("finished", "Undo that first"):
        from_paper.take("Voice")
    character = from_paper.undo().undo().take("Voice")
    assert (character.sheet.xp.opening, character.level("Voice")) == (80, 1)


def test_after_the_finish_only_staff_take_back_a_purchase_from_the_pool(from_paper):
    character = from_paper.opening_pool(35).finish()
    assert undoable_entry(character.build) is None
    assert [entry.level for entry in ENGINE.reversals.reversible_entries(character.build)] == [3, 4]
    assert account(character.reverse(character.entry("Agility"))) == (35, 0, 15, 20)


def test_a_finished_character_gets_no_opening_pool():
    with refused("finished"):
        veteran().opening_pool(10)

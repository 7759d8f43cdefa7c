"""What waits for staff, in a draft and in play."""

import pytest

from tests.rulesapp.jidian.characters import draft, parse_entry, veteran
from tests.rulesapp.standins import refused

CLERK, PILOT = "Contacts: A clerk", "Contacts: A pilot"


@pytest.mark.parametrize(
    "choice", ["Curious", CLERK, "Ally: Jo", "Followers", "Influence: Lower Decks"]
)
def test_these_wait_in_a_campaign_and_nowhere_else(choice):
    assert draft(choice, reviewed=True).entry(choice).waits
    assert not draft(choice).entry(choice).waits


def test_other_choices_need_nobody():
    assert draft("Voice", "Influence: Medical", "Dodge", reviewed=True).build.waiting == ()


def test_a_waiting_item_counts_and_a_declined_one_gives_its_cp_back():
    character = draft(CLERK, PILOT, reviewed=True)
    assert character.sheet.cp.left == 46
    character = character.decline(CLERK)
    assert (character.sheet.cp.left, len(character.sheet.boons)) == (48, 1)
    assert character.approve(PILOT).finish().sheet.cp.left == 48


def test_a_declined_hitch_takes_its_cp_and_its_effects_away():
    character = draft("Innumerate", reviewed=True).decline("Innumerate").take("Physics")
    assert (character.sheet.cp.left, character.codes) == (49, [])


def test_a_declined_item_can_be_asked_for_again_or_dropped():
    character = draft(CLERK, reviewed=True).decline(CLERK)
    assert [entry.id for entry in character.take(CLERK).build.waiting] == [
        character.entry(CLERK).id
    ]
    assert len(character.take(f"{CLERK} 0").build.creation) == 5


@pytest.mark.parametrize(
    "edit",
    [
        "Secret: Debts 2",
        parse_entry("Secret: Debts", note="Big"),
        parse_entry("Secret: Loans", was="Debts"),
    ],
)
def test_editing_an_approved_item_asks_again(edit):
    character = draft("Secret: Debts", reviewed=True).approve("Secret: Debts")
    assert character.take("Secret: Debts").build.waiting == ()
    assert len(character.take(edit).build.waiting) == 1


def test_a_draft_cannot_finish_while_something_waits():
    with refused("waiting", "Curious is still waiting"):
        draft("Curious", reviewed=True).finish()


def test_staff_set_the_level_of_a_hitch_that_they_price():
    character = draft("Phobias: Cats 4", "Flashbacks: The war", reviewed=True)
    assert character.approve("Phobias: Cats", level=1).sheet.cp.from_hitches == 2
    with refused("level-range", "runs from 1 to 4"):
        character.approve("Phobias: Cats", level=5)
    with refused("level-range", "isn't for staff to set"):
        character.approve("Flashbacks", level=2)


def test_staff_can_change_their_minds_until_creation_ends():
    character = draft(CLERK, reviewed=True).decline(CLERK)
    assert character.approve(CLERK).level(CLERK) == 1
    with refused("settled"):
        character.finish().approve(CLERK)


@pytest.fixture
def asking():
    return veteran(xp=5, reviewed=True).buy(CLERK)


def test_a_request_reserves_its_xp_and_has_no_effect_yet(asking):
    xp = asking.sheet.xp
    assert (xp.unspent, xp.reserved, xp.available, asking.level(CLERK)) == (5, 2, 3, 0)
    assert asking.buy("Combat Reflexes").sheet.xp.available == 0
    with refused("xp-overspent", "there is 3 to spend, with 2 more reserved"):
        asking.buy("Wealthy")


def test_reserved_xp_counts_towards_the_cap(asking):
    assert asking.award(27).last.forfeited == 2


def test_an_approved_request_is_paid_and_takes_effect(asking):
    character = asking.approve(CLERK)
    xp = character.sheet.xp
    assert (xp.unspent, xp.reserved, character.level(CLERK)) == (3, 0, 1)


@pytest.mark.parametrize("ending", ["decline", "withdraw"])
def test_a_request_that_ends_otherwise_frees_its_xp(asking, ending):
    character = getattr(asking, ending)(CLERK)
    assert (character.sheet.xp.available, character.level(CLERK)) == (5, 0)


@pytest.mark.parametrize("first", ["approve", "decline", "withdraw"])
@pytest.mark.parametrize("second", ["approve", "decline", "withdraw"])
def test_a_request_is_settled_once(asking, first, second):
    settled = getattr(asking, first)(CLERK)
    with refused("settled"):
        getattr(settled, second)(CLERK)


def test_asking_twice_reserves_once(asking):
    assert asking.buy(CLERK).build == asking.build


def test_a_thing_cannot_change_while_a_request_for_it_waits():
    with refused("waiting"):
        veteran(reviewed=True).buy("Followers 1", "Followers 2")


def test_a_purchase_must_hold_whichever_way_a_request_goes():
    with refused("forbidden-skill"):
        veteran(reviewed=True).buy("Innumerate", "Physics")
    with refused("forbidden-skill"):
        veteran("Innumerate", reviewed=True).buy("Innumerate 0", "Physics")


def test_an_opening_pool_cannot_build_on_an_item_that_still_waits():
    with refused("waiting"):
        draft("Curious", reviewed=True).opening_pool(10).buy("Curious 0")

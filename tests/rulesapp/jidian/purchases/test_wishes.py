"""The wish list."""

from rulesapp.jidian.purchases.wishes import MOST_WISHES, plan_wishes
from tests.rulesapp.jidian.characters import veteran
from tests.rulesapp.standins import refused


def steps(character):
    return [(step.price, step.short, step.games) for step in plan_wishes(character.sheet).steps]


def test_a_plan_shows_its_price_and_how_far_off_each_step_is():
    character = veteran(xp=4).wish("Dodge 1", "Dodge 2", "Agility 3")
    assert steps(character) == [(1, 0, 0), (2, 0, 0), (15, 14, 5)]
    assert plan_wishes(character.sheet).price == 18
    assert plan_wishes(character.sheet).outcome.stats.dodge.value == 4


def test_wishing_changes_neither_the_sheet_nor_the_xp():
    character = veteran().wish("Big Hero", "Big Hero")
    assert (character.stat("hero_points"), character.sheet.xp.available) == (1, 30)
    assert len(character.build.wishes) == 1


def test_each_wish_is_judged_and_priced_after_those_before_it():
    assert plan_wishes(veteran().wish("Big Hero", "Big Damn Hero").sheet).price == 10
    assert plan_wishes(veteran("Innumerate").wish("Innumerate 0", "Physics").sheet).price == 3
    with refused("prerequisite"):
        veteran().wish("Computer Hacking")


def test_a_wish_that_is_bought_leaves_the_plan():
    assert steps(veteran().wish("Dodge 1", "Dodge 2").buy("Dodge 1")) == [(2, 0, 0)]


def test_a_wish_that_lost_its_footing_says_why_and_costs_nothing():
    character = veteran().wish("Computer Operations", "Computer Hacking")
    character = character.saved(character.build.without_wish(character.build.wishes[0]))
    (step,) = plan_wishes(character.sheet).steps
    assert (step.price, step.problem.code) == (0, "prerequisite")


def test_wishing_for_less_gives_up_the_higher_levels():
    assert steps(veteran().wish("Dodge 1", "Dodge 2", "Dodge 3", "Dodge 1")) == [(1, 0, 0)]
    assert steps(veteran().wish("Toughness 2", "Toughness 1")) == [(2, 0, 0)]
    assert steps(veteran().wish("Voice", "Voice 0")) == []


def test_wishing_to_keep_a_hitch_gives_up_buying_it_off():
    assert steps(veteran("Curious").wish("Curious 0", "Curious")) == []


def test_a_plan_takes_requests_as_approved_and_their_xp_as_spent():
    character = veteran(xp=1, reviewed=True).buy("Followers 1").wish("Followers 2")
    assert steps(character) == [(1, 1, 1)]


def test_with_no_xp_for_games_only_what_is_affordable_has_a_date():
    character = veteran(xp=1, attendance_xp=0).wish("Dodge 1", "Dodge 2")
    assert steps(character) == [(1, 0, 0), (2, 2, None)]


def test_a_wish_list_has_an_end():
    character = veteran().wish(*(f"Ally: No.{n}" for n in range(MOST_WISHES)))
    with refused("too-many"):
        character.wish("Voice")
